#!/usr/bin/env bash
# layers.sh [FOLDER]: checks the layers of include/alpaka, or of a copy of it in FOLDER. A header includes only its own
# layer and earlier ones, and only target/ and backend/ use a vendor's macros and intrinsics.
set -euo pipefail
cd "${1:-$(dirname "$0")/../../include/alpaka}"

layers=(target core model mem kernel launch runtime backend ext compat)

vendor_names=(
    # What tells one GPU compiler or pass from another.
    'ALPAKA_(NVCC_)?DEVICE_(PASS|COMPILER|INTRINSICS)' 'ALPAKA_(COMP|LANG|ARCH)_\w+'
    '__(CUDA|NVCC|NVPTX|HIP|AMDGCN|GFX|CLANG_RDC|SYCL)\w*'
    # The languages' keywords, variables and functions.
    '__(host|device|global|shared|constant|grid_constant|launch_bounds)__' '(thread|block)Idx' '(block|grid)Dim'
    '__(ldg|trap|popc|ffs|clz|syncthreads|syncwarp|threadfence|shfl|ballot|activemask|nv_|builtin_amdgcn)\w*'
    'atomicCAS' 'unsafeAtomicAdd' 'rsqrtf' '(cuda|hip)[A-Z]\w+' '(cub|rocprim|sycl)::\w+'
    # The processors' vector instructions.
    '__(SSE|AVX|FMA|ARM_|x86_64|aarch64)\w*' '_mm[0-9]*_\w+' '(immintrin|arm_neon)\.h'
)

failures=0

# refuse REASON PATTERN LAYER: fails if the layer matches anywhere but in a comment.
refuse() {
    local found
    # grep's status 1 means that nothing matches.
    found=$(grep -rnP "^(?:(?!//).)*(?:$2)" "$3") || (($? == 1))
    if [[ -n $found ]]; then
        printf 'FAIL  %s/ %s:\n%s\n' "$3" "$1" "$found"
        failures=$((failures + 1))
    fi
}

for folder in */; do
    if [[ " ${layers[*]} " != *" ${folder%/} "* ]]; then
        echo "FAIL  $folder is not a layer"
        failures=$((failures + 1))
    fi
done

IFS='|'
for i in "${!layers[@]}"; do
    layer=${layers[i]}
    # The headers outside any folder come last, and compat/ builds on them.
    if [[ $layer != compat ]]; then
        refuse "includes a later layer" "#\s*include\s*[\"<]alpaka/(?!(${layers[*]:0:i+1})/)\S+[\">]" "$layer"
    fi
    if [[ $layer != target && $layer != backend ]]; then
        refuse "names a vendor" "\b(${vendor_names[*]})\b" "$layer"
    fi
done

((failures == 0))
echo "ok    the ${#layers[@]} layers include only earlier ones, and only target/ and backend/ name a vendor"
