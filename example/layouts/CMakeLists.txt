include(../common/Common.cmake)

alpaka_add_executable(layouts Main.cpp)
target_link_libraries(layouts PRIVATE alpaka::alpaka example_common)
add_example_tests(layouts)
