#!/usr/bin/env bash
# check.sh cuda|hip COMPILER FOLDER: compiles Kernels.cpp for sm_90 or gfx90a into FOLDER, and checks the output.
set -euo pipefail
backend=$1 compiler=$2 folder=$3
here=$(dirname "$0")
common=(-std=c++20 -O3 "-I$here/../../include" "${@:4}" "$here/Kernels.cpp")
failures=0

# expect WHAT VALUE OPERATOR LIMIT
expect() {
    if test "$2" "$3" "$4"; then
        echo "ok    $1: $2"
    else
        echo "FAIL  $1: $2, expected $3 $4"
        failures=$((failures + 1))
    fi
}

# code KERNEL: the part of $listing, split at $starts, whose first line names the kernel. It must exist.
code() {
    awk -v starts="$starts" -v name="$1" '$0 ~ starts { inside = $0 ~ name } inside' "$listing" | grep .
}

# has KERNEL PATTERN OPERATOR COUNT: how many lines of the kernel match.
has() {
    local lines
    lines=$(code "$1")
    expect "$1 has /$2/" "$(grep -cE -- "$2" <<<"$lines" || true)" "$3" "$4"
}

cuda_registers() {
    listing=$folder/ptxas.txt starts='Compiling entry' code "$1" | grep -oP 'Used \K[0-9]+'
}

hip_registers() {
    code "$1" | grep -oP '; NumVgprs: \K[0-9]+'
}

# registers KERNEL TWIN EXTRA
registers() {
    local own twin
    own=$("${backend}_registers" "$1")
    twin=$("${backend}_registers" "$2")
    expect "registers of $1, beside $twin of $2" "$own" -le $((twin + $3))
}

check_cuda() {
    local flags=(-arch=sm_90 --expt-relaxed-constexpr --extended-lambda -x cu -ptx)
    listing=$folder/kernels.ptx starts='\\.entry '
    "$compiler" "${flags[@]}" "${common[@]}" -o "$listing"
    "$(dirname "$compiler")/ptxas" -arch=sm_90 -v "$listing" -o /dev/null 2>"$folder/ptxas.txt"
    has . '\.local|\s(ld|st)\.[vfsub][0-9]' -eq 0
    has LibraryPacks 'ld\.global\.nc\.v4' -eq 2
    has LibraryPacks 'st\.global\.v4' -eq 1
    has LibraryPacks '(ld|st)\.global' -eq 3
    has ReadsImmutable 'ld\.global\.nc' -gt 0
    has ReadsImmutable 'ld\.global\.[^n]' -eq 0
    # The other form of this kernel is for when other queues hold all constant memory.
    local in_pool='ReadsConstant.*S[0-9A-Z]+_EEEEvT0_'
    has "$in_pool" 'ld\.const' -gt 0
    has "$in_pool" 'ld\.global' -eq 0
    has ReadsShared 'ld\.shared' -eq 2
    has SamplesTexture 'tex\.2d' -eq 1
    has SamplesBytes 'tex\.2d\.v4\.s32' -eq 1
    has StaticSum '%ntid' -eq 0
    has StaticSum '\.maxntid 256' -eq 1
    has StaticSum 'bar\.sync' -eq 8
    has DynamicSum '\.maxntid' -eq 0
    registers StaticSum DynamicSum -1

    expect "constant arrays with asConstant" "$(grep -c '^\.const' "$listing" || true)" -eq 1
    "$compiler" "${flags[@]}" "${common[@]}" -DWITHOUT_CONSTANTS -o "$listing"
    expect "constant arrays without it" "$(grep -c '^\.const' "$listing" || true)" -eq 0

    local number message first
    while read -r number message; do
        first=$("$compiler" "${flags[@]}" "${common[@]/Kernels.cpp/Lambdas.cpp}" "-DCASE=$number" -o /dev/null 2>&1 |
            grep -m 1 'error' || true)
        expect "refusals with /$message/" "$(grep -cE "$message" <<<"$first" || true)" -eq 1
    done < <(sed -nE 's|^#.*CASE == ([0-9]+) // expect: |\1 |p' "$here/Lambdas.cpp")
}

check_hip() {
    listing=$folder/kernels.s starts='^_Z.*:'
    "$compiler" --offload-arch=gfx90a -x hip --cuda-device-only -S -w "${common[@]}" -o "$listing"
    has . 'ScratchSize: [1-9]|flat_(load|store)' -eq 0
    # The compiler moves small local arrays into shared memory.
    has 'Library|Reads[CI]' 'ds_(read|write)' -eq 0
    has LibraryPacks 'global_load_dwordx4' -eq 2
    has LibraryPacks 'global_store_dwordx4' -eq 1
    has LibraryPacks 'global_(load|store)' -eq 3
    local kernel
    for kernel in ReadsConstant ReadsImmutable; do
        has $kernel 'global_load' -eq 0
        has $kernel 'v_(fma|mac|fmac).*s[0-9]' -gt 0
    done
    has ReadsShared 'ds_read' -eq 2
    has SamplesTexture 'image_sample' -eq 1
    has SamplesBytes 'image_sample' -eq 1
    # The block size would come from the dispatch packet.
    has StaticSum 'dispatch_ptr 1|Loop Header' -eq 0
    has StaticSum 's_barrier' -eq 8
    expect "launch bound of StaticSum" \
        "$(grep -B1 '\.name: .*StaticSum' "$listing" | grep -oP 'max_flat_workgroup_size: \K[0-9]+')" -eq 256
}

compare_registers() {
    registers LibraryStream streamByHand 2
    registers LibraryStencil handStencil 2
    registers LibraryPacks handFloat4 0
}

"check_$backend"
compare_registers
((failures == 0))
