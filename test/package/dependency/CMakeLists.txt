# A library that finds the package itself, in a directory of its own.
find_package(alpaka REQUIRED)
cmake_path(GET CMAKE_CURRENT_BINARY_DIR FILENAME name)
add_library(${name} INTERFACE)
target_link_libraries(${name} INTERFACE alpaka::alpaka)
