# Turns text files into C initialisers that end with a zero byte:
#
#   static const char rules[] = {
#   #include "embedded/src/import/rules.yaml.inc"
#   };

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE "${OUTPUT}" "${bytes}0\n")
  return()
endif()

# Adds a rule for each file, and lists what the rules write in `result`.
function(skirmish_embed result)
  set(outputs "")
  foreach(input IN LISTS ARGN)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${input}")
    set(output "${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc")
    set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
    add_custom_command(OUTPUT "${output}" DEPENDS "${input}" "${script}" COMMENT "Embedding ${name}" VERBATIM
                       COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}" -P "${script}")
    list(APPEND outputs "${output}")
  endforeach()
  set(${result} "${outputs}" PARENT_SCOPE)
endfunction()
