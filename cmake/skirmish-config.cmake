# find_package(skirmish) gives skirmish::skirmish, the shared library. With `COMPONENTS static` it also gives
# skirmish::static, which needs the development files of libyaml, Jansson and utf8proc.
include("${CMAKE_CURRENT_LIST_DIR}/skirmish-shared.cmake")
if("static" IN_LIST skirmish_FIND_COMPONENTS)
  include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/skirmish-static.cmake")
endif()
