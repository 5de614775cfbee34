# Everything here is found by glob, and built only on request: the targets `tests`, `fuzzers` and `benchmarks`.
add_custom_target(tests DEPENDS skirmish skirmish_shared)
add_custom_target(fuzzers)
add_custom_target(benchmarks DEPENDS skirmish)
add_dependencies(tests fuzzers)

# Makes the program `name`, which may use the library's internal headers, as a part of `group`.
function(skirmish_test_program group name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
  target_compile_definitions(${name} PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(${name} PRIVATE skirmish_support)
  add_dependencies(${group} ${name})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(skirmish_support STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(skirmish_support PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
target_compile_definitions(skirmish_support PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(skirmish_support PUBLIC skirmish_static ${skirmish_dependencies})

# bench/NAME.c becomes bench/NAME in the build folder.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/*.c")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  skirmish_test_program(benchmarks bench_${name} "${source}")
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endforeach()

# Without libFuzzer, a fuzz target just replays the files that it is given.
file(GLOB sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  skirmish_test_program(fuzzers ${name} "${source}")
  if(SKIRMISH_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE fuzz/replay.c)
  endif()
  string(REGEX REPLACE "^fuzz_" "" corpus ${name})
  file(GLOB inputs CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" fuzz/corpus/${corpus}/*)
  add_test(NAME ${name} COMMAND ${name} ${inputs} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

find_path(SKIRMISH_cmocka_INCLUDE_DIR cmocka.h)
find_library(SKIRMISH_cmocka_LIBRARY cmocka)
find_program(SKIRMISH_PYTHON python3 HINTS /usr/bin DOC "A Python 3 with the modules yaml and jsonschema")
if(NOT SKIRMISH_cmocka_INCLUDE_DIR OR NOT SKIRMISH_cmocka_LIBRARY OR NOT SKIRMISH_PYTHON)
  add_test(NAME needs_cmocka_and_python3 COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  skirmish_test_program(tests ${name} "${source}")
  target_include_directories(${name} SYSTEM PRIVATE "${SKIRMISH_cmocka_INCLUDE_DIR}")
  target_link_libraries(${name} PRIVATE "${SKIRMISH_cmocka_LIBRARY}")
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND "${SKIRMISH_PYTHON}" -B tests/${script} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${script} PROPERTIES
                       ENVIRONMENT "SKIRMISH_BUILD=${PROJECT_BINARY_DIR};SKIRMISH_SANITIZE=${SKIRMISH_SANITIZE}")
endforeach()
