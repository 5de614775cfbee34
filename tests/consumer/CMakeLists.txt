# A game's build, for .ci/run: it fetches Skirmish from the git URL in REPOSITORY, or else finds it installed.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(skirmish GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(skirmish)
else()
  find_package(skirmish 1.0 REQUIRED COMPONENTS static)
endif()

add_executable(shared_odds odds.c)
target_link_libraries(shared_odds PRIVATE skirmish::skirmish)
add_executable(static_odds odds.c)
target_link_libraries(static_odds PRIVATE skirmish::static)
