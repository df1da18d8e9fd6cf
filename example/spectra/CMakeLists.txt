include(../common/Common.cmake)

alpaka_add_executable(spectra Main.cpp)
target_link_libraries(spectra PRIVATE alpaka::alpaka example_common)
add_example_tests(spectra --spectra 9 --channels 700)
