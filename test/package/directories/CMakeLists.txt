# The package is found in three directories: by a dependency, by this project, and by a dependency that wants more.
cmake_minimum_required(VERSION 3.25)
project(directories LANGUAGES CXX)
enable_testing()

add_subdirectory(../dependency before)
find_package(alpaka REQUIRED)
set(alpaka_ACC_GPU_EMU_ENABLE ON)
add_subdirectory(../dependency after)

add_executable(program Main.cpp)
target_link_libraries(program PRIVATE before after alpaka::alpaka)
add_test(NAME program COMMAND program)
