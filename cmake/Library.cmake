# The library. Its objects are compiled once, for both the static and the shared form.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE library_texts CONFIGURE_DEPENDS src/*.yaml src/*.css src/*.js src/*.html src/*.txt)
if(CMAKE_SYSTEM_NAME STREQUAL WASI)
  list(FILTER library_sources EXCLUDE REGEX "/threads\\.c$")
endif()
skirmish_embed(library_embedded ${library_texts})
add_library(skirmish_objects OBJECT ${library_sources} ${library_embedded})
set_target_properties(skirmish_objects PROPERTIES POSITION_INDEPENDENT_CODE ${skirmish_pic}
                      C_VISIBILITY_PRESET hidden)
target_include_directories(skirmish_objects PRIVATE include src "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(skirmish_objects PRIVATE ${skirmish_dependencies})

function(skirmish_library form)
  string(TOUPPER ${form} kind)
  add_library(skirmish_${form} ${kind} $<TARGET_OBJECTS:skirmish_objects> ${skirmish_dependency_objects})
  target_include_directories(skirmish_${form} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(skirmish_${form} PRIVATE ${skirmish_dependencies})
endfunction()

skirmish_library(static)
set_target_properties(skirmish_static PROPERTIES EXPORT_NAME static)
if(NOT MSVC) # where the shared form's import library already has this name
  set_target_properties(skirmish_static PROPERTIES OUTPUT_NAME skirmish)
endif()
add_library(skirmish::static ALIAS skirmish_static)

if(NOT skirmish_pic)
  return()
endif()
skirmish_library(shared)
set_target_properties(skirmish_shared PROPERTIES OUTPUT_NAME skirmish EXPORT_NAME skirmish
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(skirmish::skirmish ALIAS skirmish_shared)

# Objects marked dllexport would export themselves from every program that links the static form. So the DLL's
# exports are listed in a file instead, made from the headers.
if(WIN32)
  file(GLOB headers CONFIGURE_DEPENDS include/skirmish/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "EXPORTS\n")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX MATCHALL "\nSKM_API [^(]*" declarations "${text}")
    foreach(declaration IN LISTS declarations)
      string(REGEX MATCH "skm_[a-z0-9_]+$" name "${declaration}")
      string(APPEND exports "  ${name}\n")
    endforeach()
  endforeach()
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/skirmish.def" CONTENT "${exports}")
  target_sources(skirmish_shared PRIVATE "${PROJECT_BINARY_DIR}/skirmish.def")
  set_target_properties(skirmish_shared PROPERTIES PREFIX "")
endif()
