#!/usr/bin/env bash
# check.sh cuda|hip COMPILER FOLDER: compiles the files beside it for sm_90 or gfx90a into FOLDER, and checks the output.
# check.sh clang HIPCC FOLDER: some of them for gfx90a with clang 19, as newer ROCms have it, and hipcc's device libraries.
set -euo pipefail
backend=$1 compiler=$2 folder=$3
here=$(dirname "$0")
common=(-std=c++20 -O3 "-I$here/../../include" "${@:4}" "$here/Kernels.cpp")
# As for an installed package.
system=(-std=c++20 -isystem "$here/../../include" -isystem "$here/../../.deps/mdspan/include" "${@:4}")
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

# layouts FILE: each of its lines has the size that a kernel's name claims, and that of the kernel's parameter.
layouts() {
    expect "argument types compared" "$(wc -l <"$1")" -ge 600
    expect "argument types of another size on the device" "$(awk '$1 != $2 { print >"/dev/stderr"; ++n } END { print n + 0 }' "$1")" -eq 0
}

# annotations FLAG...: what Annotations.cpp describes.
annotations() {
    local errors name compile=("$compiler" "${system[@]}" "$@" "$here/Annotations.cpp" -o /dev/null)
    "${compile[@]}" -DANNOTATED
    errors=$("${compile[@]}" 2>&1 | grep -E 'error: calling a __host__|^struct ' || true)
    while read -r name; do
        expect "refusals of $name" "$(grep -cw "$name" <<<"$errors" || true)" -ge 1
    done < <(grep -oP '^struct \KPlain\w+' "$here/Annotations.cpp")
    expect "refusals of a CPU's kernel" "$(grep -c HostKernel <<<"$errors" || true)" -eq 0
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
    # Three more accesses are those of the row's end.
    has LibraryLanes 'ld\.global\.v4' -eq 2
    has LibraryLanes 'st\.global\.v4' -eq 1
    has LibraryLanes '(ld|st)\.global' -eq 6
    has LibraryLaneRows '(ld|st)\.global\.v4' -eq 2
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
    has CountsVotes 'bar\.red\.popc' -eq 1
    # The test of the arguments' layout has left nothing behind.
    has . 'vprintf|trap' -eq 0
    registers StaticSum DynamicSum -1

    expect "constant arrays with asConstant" "$(grep -c '^\.const' "$listing" || true)" -eq 1
    "$compiler" "${flags[@]}" "${common[@]}" -DWITHOUT_CONSTANTS -o "$listing"
    expect "constant arrays without it" "$(grep -c '^\.const' "$listing" || true)" -eq 0

    "$compiler" "${flags[@]}" "${system[@]}" "$here/Layouts.cpp" -o "$listing"
    sed -nE 's/.*\.param .* (_Z6claimsILm([0-9]+)E.*)_param_0\[([0-9]+)\].*/\2 \3 \1/p' "$listing" >"$folder/sizes.txt"
    layouts "$folder/sizes.txt"
    annotations "${flags[@]}"

    local number message first
    while read -r number message; do
        first=$("$compiler" "${flags[@]}" "${common[@]/Kernels.cpp/Lambdas.cpp}" "-DCASE=$number" -o /dev/null \
            -Werror ext-lambda-captures-this 2>&1 | grep -m 1 'error' || true)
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
    has LibraryLanes 'global_load_dwordx4' -eq 2
    has LibraryLanes 'global_store_dwordx4' -eq 1
    has LibraryLanes 'global_(load|store)' -eq 6
    has LibraryLaneRows 'global_load_dwordx4' -ge 1
    has LibraryLaneRows 'global_store_dwordx4' -ge 1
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
    # Every thread zeroes the counter and reads it, and the voters add to it: none of that is under a test for thread 0.
    has CountsVotes 's_barrier' -eq 3
    has CountsVotes 'ds_(write_b32|add_u32|read_b32)' -eq 3
    has CountsVotes 'saveexec' -eq 1

    local flags=(--offload-arch=gfx90a -x hip -w)
    "$compiler" "${flags[@]}" "${system[@]}" --cuda-device-only -S "$here/Layouts.cpp" -o "$folder/layouts.s"
    awk '$1 == ".size:" && !size { size = $2 }
        $1 == ".name:" && match($2, /ILm[0-9]+/) { print substr($2, RSTART + 3, RLENGTH - 3), size, $2; size = 0 }' \
        "$folder/layouts.s" >"$folder/sizes.txt"
    layouts "$folder/sizes.txt"
    # The host's pass asks for each kernel by a name that holds its own idea of the size.
    "$compiler" "${flags[@]}" "${system[@]}" --cuda-host-only -S "$here/Layouts.cpp" -o "$folder/host.s"
    expect "kernels that the host and the device name differently" "$(comm -3 <(cut -d ' ' -f 3 "$folder/sizes.txt" | sort) \
        <(grep -oP '\.asciz\s+"\K_Z6claims\w+' "$folder/host.s" | sort) | wc -l)" -eq 0
    annotations "${flags[@]}" --cuda-device-only -S -ferror-limit=0
}

check_cuda_algorithms() {
    listing=$folder/algorithms.ptx
    "$compiler" -arch=sm_90 --expt-relaxed-constexpr -x cu -ptx "${common[@]/Kernels.cpp/Algorithms.cpp}" -o "$listing"
    "$(dirname "$compiler")/ptxas" -arch=sm_90 -v "$listing" -o /dev/null 2>"$folder/ptxas.txt"
    has alpaka '\.local|vprintf|trap' -eq 0
    has RowProduct 'shfl\.sync\.down' -ge 5
    # Of two inputs: the first group, four in each round, and a single one. Likewise single elements.
    has 'FoldInBlocks.*Product' 'ld\.global\.v4' -eq 12
    has 'FoldInBlocks.*ReadsCell' 'ld\.global' -eq 6
    # Those for the first position, the stride and the count; none for an element.
    has 'FoldInBlocks.*ReadsCell' '(div|rem)\.[su]64' -le 3
    has ScatterInBlocks 'atom\.shared\.add\.f32' -eq 1
    has ScatterInBlocks '(atom|red)\.global' -eq 1
    has WideTransform 'ld\.global\.v4' -eq 2
    has WideTransform 'st\.global\.v4' -eq 1
    has FillElements 'st\.global\.v4' -eq 1
    has CopyTransposed '(ld|st)\.shared' -eq 8
    has ReadsOneMember 'ld\.global' -eq 1
    has ReadsOneMember 'ld\.global\.[bsu]32' -eq 1
    has WritesRecord 'ld\.global' -eq 0
    has WritesRecord 'st\.global' -eq 7
}

check_hip_algorithms() {
    listing=$folder/algorithms.s
    "$compiler" --offload-arch=gfx90a -x hip --cuda-device-only -S -w "${common[@]/Kernels.cpp/Algorithms.cpp}" -o "$listing"
    has alpaka 'ScratchSize: [1-9]|flat_(load|store|atomic)|s_trap' -eq 0
    has RowProduct '_dpp' -ge 6
    expect "wide loads of a dot product in flight" "$(code 'FoldInBlocks.*Product' |
        awk '/global_load_dwordx4/ && ++n > most { most = n } /vmcnt/ { n = 0 } END { print most + 0 }')" -eq 8
    has ScatterInBlocks 'ds_add_f32' -eq 1
    has Deposits 'global_atomic_add_f32' -eq 2
    has Deposits 'cmpswap|cmpst' -eq 0
    has WideTransform 'global_load_dwordx4' -eq 2
    has WideTransform 'global_store_dwordx4' -eq 1
    has FillElements 'global_store_dwordx4' -eq 1
    has CopyTransposed 'ds_(read|write)' -eq 8
    has ReadsOneMember 'global_load' -eq 1
    has ReadsOneMember 'global_load_dword ' -eq 1
    has WritesRecord 'global_load' -eq 0
    has WritesRecord 'global_store' -eq 7
    has ChangesOneMember 'global_(load|store)' -eq 2
    hip_collectives "$compiler"
}

# hip_collectives COMPILER [FLAG...]
hip_collectives() {
    local listing=$folder/collectives_$backend.s
    "$@" --offload-arch=gfx90a -x hip --cuda-device-only -S -w "${common[@]/Kernels.cpp/Collectives.cpp}" -o "$listing"
    # The test for a collective in divergent code has left nothing behind.
    has 'OfBlock|OfWarp' 'ScratchSize: 0$' -eq 2
    has . 'ScratchSize: [1-9]|s_trap' -eq 0
    # Each ballot stands between two pieces of assembly.
    local kernel
    for kernel in VotesAgain AsksInBothArms; do
        expect "ballots of $kernel" "$(code $kernel |
            awk '/ASMSTART/ { inside = !inside } inside && /v_cmp_ne_u32/ { ++n } END { print n + 0 }')" -eq 2
    done
}

check_clang() {
    local library clang
    library=$("$compiler" --offload-arch=gfx90a -x hip -c /dev/null -### 2>&1 | grep -oP '"\K[^"]*/ocml\.bc')
    clang=(clang++-19 "--rocm-path=$(hipconfig --rocmpath)" "--hip-device-lib-path=${library%/*}" -mcode-object-version=4)
    starts='^_Z.*:'
    hip_collectives "${clang[@]}"
    listing=$folder/algorithms_clang.s
    "${clang[@]}" --offload-arch=gfx90a -x hip --cuda-device-only -S -w "${common[@]/Kernels.cpp/Algorithms.cpp}" \
        -o "$listing"
    has alpaka 'ScratchSize: [1-9]|s_trap' -eq 0
}

compare_registers() {
    registers LibraryStream streamByHand 2
    registers LibraryStencil handStencil 2
    registers LibraryPacks handFloat4 0
}

"check_$backend"
[[ $backend != clang ]] || exit $((failures != 0))
compare_registers
"check_${backend}_algorithms"
registers RowProduct rowProductByHand 4
registers TiledBodies bodiesByHand 4
((failures == 0))
