# shellcheck shell=bash disable=SC2154 # `root` and `builds` come from common.sh.
# script/check clang-cuda: clang 19 as the CUDA compiler, with the oldest toolkit. It cannot drive the tools of CUDA 13.

check_clang_cuda() {
    local toolkit=$root/.deps/cuda-12.4 lacking=$builds/clang-cuda/lacking
    need_conda cuda-12.4 cuda-nvcc-impl cuda-cudart-dev cuda-cccl cuda-version=12.4 ||
        die "this needs CUDA 12.4 from conda-forge"

    # clang's wrapper includes this, which is in a package of its own.
    mkdir -p "$lacking"
    [[ -f $lacking/curand_mtgp32_kernel.h ]] || touch "$lacking/curand_mtgp32_kernel.h"

    # conda-forge keeps ptxas and fatbinary apart from the rest, where clang would not look for them.
    configure clang-cuda "-DCUDAToolkit_ROOT=$toolkit" -DCMAKE_CUDA_ARCHITECTURES=90 \
        "-DCMAKE_CUDA_FLAGS=-B$toolkit/bin -idirafter $lacking -Wno-unknown-cuda-version"
    build clang-cuda cudart unit_Block unit_StandardLibrary integ_global_two_files
    run_tests clang-cuda --tests-regex '^(unit\.(Block|StandardLibrary)|integ\.global_two_files)\.'
}
