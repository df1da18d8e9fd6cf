include(../common/Common.cmake)

alpaka_add_executable(cg Main.cpp)
target_link_libraries(cg PRIVATE alpaka::alpaka example_common)
add_example_tests(cg --size 12)
