include(../common/Common.cmake)

alpaka_add_executable(convolution Main.cpp)
target_link_libraries(convolution PRIVATE alpaka::alpaka example_common)
add_example_tests(convolution)
