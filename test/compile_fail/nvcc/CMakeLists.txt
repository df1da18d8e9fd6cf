# These fail only in ptxas, which knows what a kernel reaches. Case 0 runs its kernel on a CPU, and must compile.
set(expected_1 "Unresolved extern function 'noGpuCanRun_std_uninitialized_fill'")
set(expected_2 "Unresolved extern function 'nvccHasNoDeviceCodeFor__builtin_isnormal'")
set(expected_3 "Unresolved extern function 'noGpuCanRun_std_stable_sort'")
foreach(case RANGE 3)
    add_test(
        NAME compile_fail.nvcc.${case}
        COMMAND "${CMAKE_CUDA_COMPILER}" -ccbin "${CMAKE_CXX_COMPILER}" -std=c++20 --expt-relaxed-constexpr -cubin
                "-I${PROJECT_SOURCE_DIR}/include" -DCASE=${case} "${CMAKE_CURRENT_SOURCE_DIR}/StandardLibrary.cu"
                -o ${case}.cubin)
    set_tests_properties(compile_fail.nvcc.${case} PROPERTIES LABELS "cuda;compile_fail")
    if(case GREATER 0)
        set_tests_properties(compile_fail.nvcc.${case} PROPERTIES PASS_REGULAR_EXPRESSION "${expected_${case}}")
    endif()
endforeach()
