# Whole programs. Each folder that has a CMakeLists.txt registers its own tests.
if(alpaka_HOST_BUILD)
    # They test the runtime and the build, not what an optimiser makes of kernels.
    set(alpaka_UNOPTIMIZED TRUE)
    add_compile_options(-O0)
endif()
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
set(alpaka_TEST_PROGRAMS_LEFT_OUT "" CACHE STRING "A regular expression for the folders of test/integ not to build")
list(FILTER lists EXCLUDE REGEX "/(${alpaka_TEST_PROGRAMS_LEFT_OUT})/CMakeLists.txt$")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
