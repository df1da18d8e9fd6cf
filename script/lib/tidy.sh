# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh.
# script/check tidy: every file of a host build, the package's consumer, then the library as CUDA and HIP code.

check_tidy() {
    local folder=$builds/tidy status=0 toolkit headers
    configure tidy

    # clang-tidy 19 has no omp.h of its own, and Debian's package for it would displace the default clang's.
    mkdir -p "$folder/include"
    ln -sf "$(clang++ -print-file-name=include/omp.h)" "$folder/include/"
    # It also reports a deprecated call inside libstdc++ 12's own stable_sort.
    jq -r '.[].file' "$folder/compile_commands.json" | sort -u |
        for_each clang-tidy-19 --quiet -p "$folder" --extra-arg="-isystem$folder/include" \
            --extra-arg=-Wno-error=deprecated-declarations || status=1

    clang-tidy-19 --quiet test/package/*.cpp -- -std=c++20 "-I$PWD/include" -DBACKEND_COUNT=1 || status=1

    # Each back-end makes every test slower to read, so one test stands for those that the preset leaves out.
    clang-tidy-19 --quiet test/unit/Block.cpp -- -std=c++20 "-I$PWD/"{include,test/support} -fopenmp \
        "-isystem$folder/include" -DALPAKA_ACC_CPU_B_{SEQ_T_{THREADS,OMP2},TBB_T_SEQ}_ENABLED || status=1

    local library=(clang-tidy-19 --quiet include/alpaka/alpaka.hpp -- -std=c++20 "-I$PWD/include" --cuda-host-only)
    "${library[@]}" -x hip -nogpulib --rocm-path="$(hipconfig --rocmpath)" || status=1

    # clang's CUDA wrapper includes these, which the toolkit has dropped or keeps in a package of their own.
    touch "$folder"/include/{texture_fetch_functions,curand_mtgp32_kernel}.h
    toolkit=$(dirname "$(dirname "$(realpath "$(command -v nvcc)")")")
    headers=$(dirname "$(find "$toolkit" -name cuda_runtime.h -print -quit)")
    "${library[@]}" -x cuda -nocudalib --cuda-path="$toolkit" -isystem "$headers" -isystem "$headers/cccl" \
        -idirafter "$folder/include" || status=1
    return $status
}
