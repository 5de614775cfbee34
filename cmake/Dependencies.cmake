# Finds the system's libraries and lists their targets in `skirmish_dependencies`.
# The installed CMake package reads this file too, for the static library.

# Makes the target skirmish::`name` from a library and its header, which Debian ships in `package`.
function(skirmish_find name header package)
  find_path(SKIRMISH_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  find_library(SKIRMISH_${name}_LIBRARY ${name})
  mark_as_advanced(SKIRMISH_${name}_INCLUDE_DIR SKIRMISH_${name}_LIBRARY)
  if(NOT SKIRMISH_${name}_INCLUDE_DIR OR NOT SKIRMISH_${name}_LIBRARY)
    message(FATAL_ERROR "Skirmish needs lib${name} with its header. On Debian or Ubuntu: apt-get install "
                        "${package}. Or let the build fetch it, with -DSKIRMISH_BUILD_DEPENDENCIES=ON.")
  endif()
  if(NOT TARGET skirmish::${name})
    add_library(skirmish::${name} UNKNOWN IMPORTED)
    set_target_properties(skirmish::${name} PROPERTIES
                          IMPORTED_LOCATION "${SKIRMISH_${name}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${SKIRMISH_${name}_INCLUDE_DIR}")
  endif()
  set(skirmish_dependencies ${skirmish_dependencies} skirmish::${name} PARENT_SCOPE)
endfunction()

set(skirmish_dependencies "")
if(NOT SKIRMISH_BUILD_DEPENDENCIES)
  skirmish_find(yaml yaml.h libyaml-dev)
  skirmish_find(jansson jansson.h libjansson-dev)
  skirmish_find(utf8proc utf8proc.h libutf8proc-dev)
  if(SKIRMISH_XLSX)
    skirmish_find(expat expat.h libexpat1-dev)
    skirmish_find(minizip unzip.h libminizip-dev)
    skirmish_find(z zlib.h zlib1g-dev)
  endif()
endif()

if(NOT WIN32 AND NOT CMAKE_SYSTEM_NAME STREQUAL WASI)
  find_package(Threads REQUIRED)
  list(APPEND skirmish_dependencies Threads::Threads m)
endif()
