cmake_minimum_required(VERSION 3.16)

file(STRINGS include/skirmish/common.h version_line REGEX "define SKM_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(skirmish VERSION ${version} LANGUAGES C
        DESCRIPTION "Exact odds, best play and balanced stats for turn-based RPG combat")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(SKIRMISH_PROGRAM "Build the skirmish program" ${is_top_level})
option(SKIRMISH_TESTS "Offer the tests and benchmarks" ${is_top_level})
option(SKIRMISH_INSTALL "Offer the install and package targets" ${is_top_level})
option(SKIRMISH_VECTORS "Use vector instructions where the processor has them" ON)
option(SKIRMISH_WERROR "Treat warnings as errors" OFF)
option(SKIRMISH_FUZZ "Link the fuzz targets with libFuzzer (clang only)" OFF)
set(SKIRMISH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(is_top_level)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

# The library. Its objects are compiled once, for both the static and the shared form.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE library_texts CONFIGURE_DEPENDS src/*.yaml src/*.css src/*.js src/*.html src/*.txt)
skirmish_embed(library_embedded ${library_texts})
add_library(skirmish_objects OBJECT ${library_sources} ${library_embedded})
set_target_properties(skirmish_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_definitions(skirmish_objects PRIVATE SKM_BUILDING_SHARED)
target_include_directories(skirmish_objects PRIVATE include src "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(skirmish_objects PRIVATE ${skirmish_dependencies})

foreach(form IN ITEMS static shared)
  string(TOUPPER ${form} kind)
  add_library(skirmish_${form} ${kind} $<TARGET_OBJECTS:skirmish_objects>)
  target_include_directories(skirmish_${form} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(skirmish_${form} PRIVATE ${skirmish_dependencies})
endforeach()
set_target_properties(skirmish_shared PROPERTIES OUTPUT_NAME skirmish EXPORT_NAME skirmish
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(skirmish_static PROPERTIES EXPORT_NAME static)
if(NOT MSVC) # where the shared form's import library already has this name
  set_target_properties(skirmish_static PROPERTIES OUTPUT_NAME skirmish)
endif()
add_library(skirmish::skirmish ALIAS skirmish_shared)
add_library(skirmish::static ALIAS skirmish_static)

if(SKIRMISH_PROGRAM)
  add_subdirectory(cli)
  if(SKIRMISH_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
