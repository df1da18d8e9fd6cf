# shellcheck shell=bash
# What GPUs and GPU compilers this machine has.

# Succeeds if nvcc is on the PATH, after also trying the toolkit's usual place.
find_nvcc() {
    have nvcc || PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin
    have nvcc
}

have_nvidia_gpu() {
    [[ $(nvidia-smi -L 2>/dev/null) == *"GPU 0"* ]]
}

# Prints the architectures of the AMD GPUs present, as a CMake list.
amd_gpus() {
    [[ -r /dev/kfd ]] || return 0
    { rocm_agent_enumerator 2>/dev/null || true; } | sed -n '/^gfx000$/!{/^gfx/p;}' | sort -u | paste -sd ';' -
}

# What the PTX interpreter claims to be.
interpreted_architecture=90

# What hiprun can be: a GPU with waves of 64 lanes, and one with 32.
# shellcheck disable=SC2034 # Other scripts read it.
hiprun_architectures='gfx90a;gfx1030'

# Both print what to compile for: the user's choice, else the GPUs present, else a data-centre GPU.
cuda_architectures() {
    if have_nvidia_gpu; then echo "${CUDAARCHS:-native}"; else echo "${CUDAARCHS:-$interpreted_architecture}"; fi
}

hip_architectures() {
    local chosen=${HIPARCHS:-$(amd_gpus)}
    echo "${chosen:-gfx90a}"
}
