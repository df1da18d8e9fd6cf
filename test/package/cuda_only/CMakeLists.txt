# A user's project that enables CUDA and no other language, and names no architecture.
cmake_minimum_required(VERSION 3.25)
project(cuda_only LANGUAGES CUDA)
enable_testing()

find_package(alpaka REQUIRED COMPONENTS cuda)

foreach(target IN ITEMS program unannotated)
    add_executable(${target} Main.cu)
    target_link_libraries(${target} PRIVATE alpaka::cuda)
    set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
endforeach()
target_compile_definitions(program PRIVATE ANNOTATION=ALPAKA_FN_ACC)
add_test(NAME program COMMAND program)

# The package's headers are system headers, in which nvcc keeps its warnings to itself.
target_compile_definitions(unannotated PRIVATE ANNOTATION=)
set_target_properties(unannotated PROPERTIES EXCLUDE_FROM_ALL ON)
add_test(NAME unannotated COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target unannotated)
set_tests_properties(unannotated PROPERTIES PASS_REGULAR_EXPRESSION "error: calling a __host__ function.*ALPAKA_FN_ACC")
