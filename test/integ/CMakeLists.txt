# Whole programs. Each folder that has a CMakeLists.txt registers its own tests.
if(alpaka_HOST_BUILD)
    # They test the runtime and the build, not what an optimiser makes of kernels.
    add_compile_options(-O0)
endif()
alpaka_add_folders(*)
