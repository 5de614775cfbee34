# Finds the system's libraries and lists their targets in `skirmish_dependencies`.
# The installed CMake package reads this file too, for the static library.
find_package(Threads REQUIRED)
set(skirmish_dependencies Threads::Threads)
if(UNIX)
  list(APPEND skirmish_dependencies m)
endif()

foreach(name IN ITEMS yaml jansson utf8proc)
  find_path(SKIRMISH_${name}_INCLUDE_DIR ${name}.h)
  find_library(SKIRMISH_${name}_LIBRARY ${name})
  mark_as_advanced(SKIRMISH_${name}_INCLUDE_DIR SKIRMISH_${name}_LIBRARY)
  if(NOT SKIRMISH_${name}_INCLUDE_DIR OR NOT SKIRMISH_${name}_LIBRARY)
    message(FATAL_ERROR "Skirmish needs lib${name} with its header. On Debian or Ubuntu: "
                        "apt-get install lib${name}-dev")
  endif()
  if(NOT TARGET skirmish::${name})
    add_library(skirmish::${name} UNKNOWN IMPORTED)
    set_target_properties(skirmish::${name} PROPERTIES
                          IMPORTED_LOCATION "${SKIRMISH_${name}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${SKIRMISH_${name}_INCLUDE_DIR}")
  endif()
  list(APPEND skirmish_dependencies skirmish::${name})
endforeach()
