# The C parts of the bindings. Each is built only on request.
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.c)
add_library(skirmish_bridge OBJECT EXCLUDE_FROM_ALL ${bridge_sources})
target_include_directories(skirmish_bridge PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(skirmish_bridge PRIVATE ${skirmish_dependencies})
set_target_properties(skirmish_bridge PROPERTIES POSITION_INDEPENDENT_CODE ${skirmish_pic} C_VISIBILITY_PRESET hidden)

# Makes `target` a binding: its own sources, the bridge and the static library.
function(skirmish_binding target)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:skirmish_bridge>)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/bindings/bridge")
  target_link_libraries(${target} PRIVATE skirmish_static ${skirmish_dependencies})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  # No symbol may meet another copy of the library in the host. A program must keep a sanitizer's symbols.
  get_target_property(type ${target} TYPE)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND type STREQUAL MODULE_LIBRARY)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL WASI)
  add_executable(skirmish_js js/wasm.c)
  skirmish_binding(skirmish_js)
  set(exports malloc free skm_bridge_close skm_bridge_call skm_bridge_reply skm_bridge_reply_size skm_bridge_supply)
  list(TRANSFORM exports PREPEND LINKER:--export=)
  # bindings/js/src/engine.ts makes the memory, at this size.
  target_link_options(skirmish_js PRIVATE -mexec-model=reactor ${exports}
                      LINKER:--import-memory,--initial-memory=8388608)
  set_target_properties(skirmish_js PROPERTIES OUTPUT_NAME library)
endif()

if(NOT skirmish_pic)
  return()
endif()

add_library(skirmish_python MODULE EXCLUDE_FROM_ALL)
skirmish_binding(skirmish_python)
set_target_properties(skirmish_python PROPERTIES PREFIX "" OUTPUT_NAME libskirmish_bridge)
if(SKBUILD)
  install(TARGETS skirmish_python LIBRARY DESTINATION skirmish COMPONENT python)
  if(SKIRMISH_BUILD_DEPENDENCIES)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/licenses" DESTINATION skirmish COMPONENT python)
  endif()
endif()

add_library(skirmish_godot MODULE EXCLUDE_FROM_ALL godot/src/extension.c)
skirmish_binding(skirmish_godot)
set_target_properties(skirmish_godot PROPERTIES PREFIX lib)
