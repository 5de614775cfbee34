# The C parts of the bindings. Each is built only on request.
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.c)

# Makes `target` a binding: its own sources, the bridge and the static library.
function(skirmish_binding target)
  target_sources(${target} PRIVATE ${bridge_sources})
  target_include_directories(${target} PRIVATE bridge)
  target_link_libraries(${target} PRIVATE skirmish_static ${skirmish_dependencies})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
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
