# shellcheck shell=bash disable=SC2154 # `root` and `builds` come from common.sh.
# script/check oldest-cuda: the oldest nvcc that the library supports, with no architecture given.

check_oldest_cuda() {
    local version=12.4 output
    local nvcc=$root/.deps/cuda-$version/bin/nvcc
    need_conda cuda-$version cuda-nvcc-impl cuda-cudart-dev cuda-cccl cuda-version=$version ||
        die "this needs CUDA $version from conda-forge"

    echo "nvcc $version: a release that calls itself older is refused"
    ! output=$(g++ -std=c++20 -D__NVCC__ -D__CUDACC_VER_{MAJOR__=12,MINOR__=3} -Iinclude -E -o /dev/null \
        include/alpaka/target/Config.hpp 2>&1) || die "nvcc 12.3 is not refused"
    [[ $output == *"needs nvcc from CUDA $version or later"* ]] || die "the refusal of nvcc 12.3 says: $output"

    echo "nvcc $version: the tests of algorithms, mdspan and packs, on the PTX interpreter"
    unset CUDAARCHS
    configure cuda-oldest "-DCMAKE_CUDA_COMPILER=$nvcc"
    build cuda-oldest cudart unit_Algorithms unit_GetMdspan unit_Simd
    run_tests cuda-oldest --tests-regex '^unit\.(Algorithms|GetMdspan|Simd)\.'
}
