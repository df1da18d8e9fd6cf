# A user's project whose kernel calls a function of another file. It also requires an older standard than the library's.
cmake_minimum_required(VERSION 3.25)
project(relocatable LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(alpaka_RELOCATABLE_DEVICE_CODE ON)
find_package(alpaka 2.1 REQUIRED)

alpaka_add_executable(program Main.cpp Twice.cpp)
target_link_libraries(program PRIVATE alpaka::alpaka)
