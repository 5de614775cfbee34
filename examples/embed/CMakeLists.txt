# Builds the game against an installed Skirmish: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.16)
project(lich LANGUAGES C)

find_package(skirmish 1.0 REQUIRED)
add_executable(game game.c)
target_compile_features(game PRIVATE c_std_11)
target_link_libraries(game PRIVATE skirmish::skirmish)
