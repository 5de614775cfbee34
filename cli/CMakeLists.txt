# Each commands/NAME.c defines NAME_command, and joins the program by being there.
file(GLOB command_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/commands" commands/*.c)
foreach(file IN LISTS command_files)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND COMMAND_DECLARATIONS "extern const Command ${name}_command;\n")
  string(APPEND COMMAND_ROWS "    &${name}_command,\n")
endforeach()

# The examples and templates are bundled, so that the program needs no files beside it.
file(GLOB_RECURSE bundled_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/examples/*.yaml" "${PROJECT_SOURCE_DIR}/examples/*.csv" templates/*.yaml)
foreach(file IN LISTS bundled_files)
  string(MAKE_C_IDENTIFIER "${file}" name)
  string(APPEND BUNDLED_ARRAYS "static const char ${name}[] = {\n#include \"embedded/${file}.inc\"\n};\n")
  string(APPEND BUNDLED_ROWS "    {\"${file}\", ${name}, sizeof ${name} - 1},\n")
endforeach()
list(TRANSFORM bundled_files PREPEND "${PROJECT_SOURCE_DIR}/")
skirmish_embed(program_embedded ${bundled_files})
configure_file(tables.c.in tables.c @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^(main\\.c|describe/)")
add_library(skirmish_commands STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/tables.c" ${program_embedded})
target_include_directories(skirmish_commands PUBLIC . PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(skirmish_commands PUBLIC skirmish_static)

add_executable(skirmish main.c)
target_link_libraries(skirmish PRIVATE skirmish_commands)
set_target_properties(skirmish PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(MSVC)
  target_sources(skirmish PRIVATE windows/skirmish.manifest)
  target_link_options(skirmish PRIVATE /STACK:8388608 setargv.obj)
elseif(WIN32)
  enable_language(RC)
  target_sources(skirmish PRIVATE windows/skirmish.rc)
  target_include_directories(skirmish PRIVATE windows)
  target_link_options(skirmish PRIVATE LINKER:--stack,8388608)
endif()

# The man page, the completions and docs/commands.md are written from the table of commands.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(describe describe/main.c describe/completions.c describe/manual.c)
  target_link_libraries(describe PRIVATE skirmish_commands)
  add_custom_command(OUTPUT skirmish.1 skirmish.bash _skirmish DEPENDS describe VERBATIM
                     COMMAND describe man skirmish.1
                     COMMAND describe bash skirmish.bash
                     COMMAND describe zsh _skirmish)
  add_custom_target(descriptions ALL DEPENDS skirmish.1 skirmish.bash _skirmish)
  add_custom_target(docs COMMAND describe markdown "${PROJECT_SOURCE_DIR}/docs/commands.md" VERBATIM)
endif()
