# Compiles the libraries that Skirmish uses, for targets that have no packages of them. Their objects go into
# Skirmish's own libraries, which then need no other file. The sources are their makers' releases, or the folders
# in SKIRMISH_DEPENDENCY_DIR. Only the parts that Skirmish calls are compiled, so their own build files are not used.
#
# Adds to `skirmish_dependencies` and `skirmish_dependency_objects`, and copies each licence into licenses/.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
set(generated "${PROJECT_BINARY_DIR}/generated/dependencies")

# Sets `source` to the folder of a library's sources.
function(skirmish_source name url sha256)
  if(SKIRMISH_DEPENDENCY_DIR)
    get_filename_component(folder "${SKIRMISH_DEPENDENCY_DIR}/${name}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${folder}")
      message(FATAL_ERROR "There is no ${folder}. On Debian, scripts/fetch-sources fills that folder.")
    endif()
  else()
    FetchContent_Declare(skirmish_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-build-files)
    FetchContent_MakeAvailable(skirmish_${name})
    set(folder "${skirmish_${name}_SOURCE_DIR}")
  endif()
  set(source "${folder}" PARENT_SCOPE)
endfunction()

# Compiles FILES of the library in `source`. DEFINE is for them alone, and SHARE also for its users.
function(skirmish_dependency name)
  cmake_parse_arguments(the "" NOTICE "FILES;INCLUDE;DEFINE;SHARE" ${ARGN})
  list(TRANSFORM the_FILES PREPEND "${source}/")
  list(TRANSFORM the_INCLUDE PREPEND "${source}/")
  add_library(skirmish_${name} OBJECT ${the_FILES})
  set_target_properties(skirmish_${name} PROPERTIES POSITION_INDEPENDENT_CODE ${skirmish_pic} C_EXTENSIONS ON
                        C_VISIBILITY_PRESET hidden)
  target_include_directories(skirmish_${name} SYSTEM PUBLIC ${the_INCLUDE} "${generated}")
  target_compile_definitions(skirmish_${name} PRIVATE ${the_DEFINE} PUBLIC ${the_SHARE})
  target_compile_options(skirmish_${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)
  configure_file("${source}/${the_NOTICE}" "${PROJECT_BINARY_DIR}/licenses/${name}.txt" COPYONLY)
  set(skirmish_dependencies ${skirmish_dependencies} $<BUILD_INTERFACE:skirmish_${name}> PARENT_SCOPE)
  set(skirmish_dependency_objects ${skirmish_dependency_objects} $<TARGET_OBJECTS:skirmish_${name}> PARENT_SCOPE)
endfunction()

# The C library is linked into a WebAssembly module too.
if(CMAKE_SYSTEM_NAME STREQUAL WASI AND EXISTS /usr/share/doc/wasi-libc/copyright)
  configure_file(/usr/share/doc/wasi-libc/copyright "${PROJECT_BINARY_DIR}/licenses/wasi-libc.txt" COPYONLY)
endif()

skirmish_source(libyaml https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz
                fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
skirmish_dependency(libyaml NOTICE License INCLUDE include SHARE YAML_DECLARE_STATIC
                    FILES src/api.c src/reader.c src/scanner.c src/parser.c src/loader.c src/writer.c src/emitter.c
                    DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

skirmish_source(jansson https://github.com/akheron/jansson/archive/v2.14.tar.gz
                c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b)
set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 1)
string(COMPARE NOTEQUAL "${CMAKE_C_COMPILER_ID}" MSVC json_have_atomic_builtins)
set(json_have_sync_builtins 0)
configure_file("${source}/src/jansson_config.h.in" "${generated}/jansson_config.h" @ONLY)
file(GENERATE OUTPUT "${generated}/jansson_private_config.h" CONTENT "#define HAVE_STDINT_H 1\n")
file(GLOB files RELATIVE "${source}" "${source}/src/*.c")
skirmish_dependency(jansson NOTICE LICENSE INCLUDE src FILES ${files} DEFINE HAVE_CONFIG_H)

skirmish_source(utf8proc https://github.com/JuliaStrings/utf8proc/archive/v2.8.0.tar.gz
                a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
skirmish_dependency(utf8proc NOTICE LICENSE.md INCLUDE . FILES utf8proc.c SHARE UTF8PROC_STATIC)

if(SKIRMISH_XLSX)
  skirmish_source(zlib https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
                  9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
  skirmish_dependency(zlib NOTICE LICENSE INCLUDE . contrib/minizip DEFINE NOUNCRYPT USE_FILE32API NO_GZIP
                      FILES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c
                            contrib/minizip/unzip.c contrib/minizip/ioapi.c)

  skirmish_source(expat https://github.com/libexpat/libexpat/releases/download/R_2_7_1/expat-2.7.1.tar.xz
                  354552544b8f99012e5062f7d570ec77f14b412a3ff5c7d8d0dae62c0d217c30)
  if(IS_DIRECTORY "${source}/expat/lib") # Debian's source is the whole repository
    set(source "${source}/expat")
  endif()
  include(TestBigEndian)
  test_big_endian(SKIRMISH_BIG_ENDIAN)
  file(GENERATE OUTPUT "${generated}/expat_config.h" CONTENT
       "#define BYTEORDER $<IF:$<BOOL:${SKIRMISH_BIG_ENDIAN}>,4321,1234>\n")
  # The source of the salt for its hash tables. On Windows it has one of its own.
  set(entropy $<$<NOT:$<BOOL:${WIN32}>>:$<IF:$<PLATFORM_ID:WASI>,HAVE_ARC4RANDOM_BUF,XML_DEV_URANDOM>>)
  skirmish_dependency(expat NOTICE COPYING INCLUDE lib FILES lib/xmlparse.c lib/xmlrole.c lib/xmltok.c
                      DEFINE XML_NS XML_DTD XML_GE=1 XML_CONTEXT_BYTES=1024 ${entropy} SHARE XML_STATIC)
endif()
