include(../common/Common.cmake)

alpaka_add_executable(texture Main.cpp)
target_link_libraries(texture PRIVATE alpaka::alpaka example_common)
add_example_tests(texture)
