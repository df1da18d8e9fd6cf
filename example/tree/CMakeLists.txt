include(../common/Common.cmake)

alpaka_add_executable(tree Main.cpp)
target_link_libraries(tree PRIVATE alpaka::alpaka example_common)
add_example_tests(tree --points 255 --queries 10000) # A full tree, and more queries than the emulator has threads.
