include(../common/Common.cmake)

alpaka_add_executable(matmul Main.cpp)
target_link_libraries(matmul PRIVATE alpaka::alpaka example_common)
add_example_tests(matmul --m 70 --k 65 --n 37) # Whole and partial tiles along each dimension.
