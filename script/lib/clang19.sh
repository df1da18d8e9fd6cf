# shellcheck shell=bash disable=SC2034 # The callers read the arrays.
# The flags with which clang 19's tools read the library as OpenMP, CUDA and HIP code.

# set_up_clang_19 FOLDER sets the arrays clang_openmp, clang_cuda and clang_hip, and writes the headers they lack there.
set_up_clang_19() {
    local toolkit headers
    mkdir -p "$1"
    # clang 19 has no omp.h of its own, and Debian's package for it would displace the default clang's.
    ln -sf "$(clang++ -print-file-name=include/omp.h)" "$1/"
    clang_openmp=(-fopenmp "-isystem$1")

    # clang's CUDA wrapper includes these, which the toolkit has dropped or keeps in a package of their own.
    touch "$1"/{texture_fetch_functions,curand_mtgp32_kernel}.h
    # The nvcc on the PATH may be a script elsewhere, so it is asked where it lives.
    toolkit=$(realpath "$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ _HERE_=//p')/..")
    headers=$(dirname "$(find "$toolkit" -name cuda_runtime.h -print -quit)")
    # clang looks for these two side by side, which they are not in conda-forge's toolkit.
    mkdir -p "$1/toolkit"
    ln -sfn "$toolkit/bin" "$1/toolkit/bin"
    ln -sfn "$headers" "$1/toolkit/include"
    clang_cuda=(-x cuda --cuda-host-only -nocudalib --cuda-path="$1/toolkit" -isystem "$headers"
        -isystem "$headers/cccl" -idirafter "$1" -Wno-unknown-cuda-version)

    clang_hip=(-x hip --cuda-host-only -nogpulib --rocm-path="$(hipconfig --rocmpath)")
}
