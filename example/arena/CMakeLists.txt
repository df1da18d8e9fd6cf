include(../common/Common.cmake)

alpaka_add_executable(arena Main.cpp)
target_link_libraries(arena PRIVATE alpaka::alpaka example_common)
add_example_tests(arena)
