include(../common/Common.cmake)

alpaka_add_executable(brownian Main.cpp)
target_link_libraries(brownian PRIVATE alpaka::alpaka example_common)
add_example_tests(brownian --paths 2001)
