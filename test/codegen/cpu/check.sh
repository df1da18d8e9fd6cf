#!/usr/bin/env bash
# check.sh COMPILER FOLDER FLAG...: compiles Loops.cpp, Kinds.cpp and Tricks.cpp for AVX2 into FOLDER, and checks that
# their loops use vectors.
set -euo pipefail
compiler=$1 listing=$2/loops-${1##*/}.s
here=$(dirname "$0")
failures=0

for file in Loops Kinds Tricks; do
    "$compiler" -std=c++20 -O3 -march=x86-64-v3 "-I$here/../../../"{include,example} "${@:3}" -S "$here/$file.cpp" -o -
done >"$listing"
macros=$("$compiler" -x c++ -E -dM /dev/null)
clang=$(sed -n 's/^#define __clang_major__ //p' <<<"$macros")
gcc=$(sed -n 's/^#define __GNUC__ //p' <<<"$macros")

# Prints the most arithmetic on whole AVX2 registers that one innermost loop of the kernel has. A kernel with a copy for
# disjoint arguments, whose last template arguments are `void`s, is judged by that copy unless `copy` is `general`.
# Loops with an instruction that matches `without` do not count.
widest_loop() {
    awk -v name="${#1}$1" -v copy="${copy:-fastest}" -v without="${without:-^$}" '
        /^_Z.*:/ {
            inside = /runIndexBox|runBlockBox|runWithinBounds/ && !/StreamingKernel/ && index($0, name)
            kind = /Jvv+EE/ ? "disjoint" : "general"
            if (inside) most[kind] += 0
            split("", start)
        }
        !inside { next }
        /^\.L[A-Za-z0-9_]+:/ { start[substr($1, 1, length($1) - 1)] = wide }
        $1 ~ /^v(add|sub|mul|fn?m(add|sub)[0-9]+)p[sd]$/ && /ymm/ { ++wide }
        NF && $1 ~ without { split("", start) }
        $1 ~ /^j/ && $1 != "jmp" && $2 in start {
            if (wide - start[$2] > most[kind]) most[kind] = wide - start[$2]
            split("", start)
        }
        END {
            kind = copy != "general" && "disjoint" in most ? "disjoint" : "general"
            print kind in most ? most[kind] : "none"
        }' "$listing"
}

# has KERNEL OPERATOR COUNT
has() {
    local count what="$1${copy:+, for arguments that overlap,}"
    count=$(widest_loop "$1")
    if [[ $count != none ]] && test "$count" "$2" "$3"; then
        echo "ok    $what has $count vector operations in a loop"
    else
        echo "FAIL  $what has $count vector operations in a loop, expected $2 $3"
        failures=$((failures + 1))
    fi
}

# count FUNCTION INSTRUCTION prints how often the functions whose names match have an instruction that matches.
count() {
    awk -v name="$1" -v wanted="$2" '/^_Z.*:/ { inside = $0 ~ name } inside && $0 ~ wanted { ++found }
        END { print found + 0 }' "$listing"
}

# pairs_in_loops FUNCTION prints how often the loops of those functions take an int out of the top of a register.
pairs_in_loops() {
    awk -v name="$1" '/^_Z.*:/ { inside = $0 ~ name } !inside { next }
        /^\.L[A-Za-z0-9_]+:/ { before[substr($1, 1, length($1) - 1)] = shifts } /sarq.*[$]32/ { ++shifts }
        $1 ~ /^j/ && $2 in before { found += shifts - before[$2] } END { print found + 0 }' "$listing"
}

# holds WHAT CONDITION
holds() {
    if (($2)); then echo "ok    $1"; else echo "FAIL  $1: not $2" && failures=$((failures + 1)); fi
}

has Triad -ge 1
has TransformTriad -ge 1
has GuardedTriad -ge 1
has UniformTriad -ge 1
has UnsignedTriad -ge 1
without='vperm|vshuf' has FivePoint -ge 4
without='gather|vinsertps' has UnsignedFivePoint -ge 4
has SevenPoint -ge 6
has Dot -ge 4
has UpdateAndNorm -ge 4
without='vperm|vshuf|vunpck' has RowProduct -ge 2
has SixInBundle -ge 6
has NineteenArrays -ge 38
has Push -ge 6
has ScaleByGlobal -ge 1
has AtomicTriad -eq 0
copy=general has FivePoint -ge 4
has LaneStencil -ge 2
for kernel in Curl HelperInBlock NeighboursInBlock Heat Reconstruct BorisPush Jacobian LongBodyInRange LongBodyInGrid; do
    has $kernel -ge 4
done
for kernel in Pressure InGroups Draw Moments Tallied Squared Placed; do has $kernel -ge 1; done
has TiledProduct -ge 16
has Squared -le 8 # One round of lanes at a time.
for kernel in RangeOverSize GridOverExtents GuardedByCounts; do
    holds "$kernel has a copy for one element a thread, with whole vectors and no masks" \
        "$(count "runWithinBounds.*$kernel" 'vfn?madd.*pd.*ymm') > 0 && $(count "runWithinBounds.*$kernel" vmaskmov) == 0"
done
holds "DrawMany does not compute a block of Philox for each draw" "$(count DrawMany vpmul) == 0"
holds "selectIndices writes eight indices at a time" "$(count WriteSelected 'vpaddd.*ymm') > 0"
holds "a transposing copy has squares in registers" "$(count Transpos unpck) > 0"
branches=$(awk '/^_Z.*:/ { inside = /runInHalves.*ByKey/ } inside && /comisd/ { ++tests; open = 1 }
    open && /^\t(j|neg|sub|cmov|sbb|adc|add|and|xor)/ { open = 0; if (/^\tj/) ++branches }
    END { print tests ? branches + 0 : 99 }' "$listing")
holds "only a merge's search for its middle branches on a comparison" "$branches <= 2"
holds "Roots has vector roots of doubles and of floats" "$(count Roots 'vsqrtpd.*ymm') > 0 && $(count Roots vsqrtps) > 0"
holds "the cavity's Step has its arithmetic in whole vectors" "$(count 'runIndexBox.*Step' 'v(add|sub|mul|fn?m).*ps.*ymm') >= 50"
pairs_split=$(awk '/^_Z.*:/ { inside = /runIndexBox.*LaneStencil/ }
    inside && /^\.L[A-Za-z0-9_]+:/ { label = substr($1, 1, length($1) - 1); shifts = 0 }
    inside && /sarq.*[$]32/ { ++shifts }
    inside && $1 ~ /^j/ && $2 == label { total += shifts }
    END { print total + 0 }' "$listing")
holds "LaneStencil takes no index out of a pair in its innermost loops" "$pairs_split == 0"

# The scan's test and that of its `use` have become one, which follows the element's load.
tests_apart=$(awk '/^_Z.*:/ { inside = /runBlockBox.*CompactRow/ }
    inside && $1 ~ /comiss$/ { ++tests; if (previous != "vmovss") ++apart }
    /^\t[a-z]/ { previous = $1 }
    END { print tests ? apart + 0 : -1 }' "$listing")
holds "CompactRow tests each element once" "$tests_apart == 0 && $(count 'runBlockBox.*CompactRow' seta) == 0"
holds "RowProduct adds its lanes as vectors" "$(count 'runBlockBox.*RowProduct' vaddps) > 0"

if [[ -z $clang ]] || ((clang >= 19)); then
    holds "FivePoint takes no index out of a pair in any row" "$(pairs_in_loops 'runIndexBox.*9FivePoint') == 0"
    sums='runBlockBox.*SumFactorisation.*Jvv+EE'
    holds "SumFactorisation has its three rows of 8 x 8 products once, in whole vectors" \
        "$(count "$sums" 'vfmadd.*ymm') == 48 && $(pairs_in_loops "$sums") == 0"
    static_row='runIndexBox.*ThreeAtOnce.*Jvv+EE'
    holds "ThreeAtOnce has no loop over whole vectors of its row" \
        "$(count "$static_row" 'vfmadd.*xmm') > 0 && $(count "$static_row" 'vmovups.*ymm') == 0"
    holds "MoveMembers stores only the three arrays that change" \
        "$(count 'runIndexBox.*MoveMembers.*Jvv+EE' 'vmov.*\t%ymm[0-9]+, .*[(]%r') == 3"
fi
if [[ -n $clang ]]; then
    holds "MoveStructs scatters no members" "$(count 'runIndexBox.*MoveStructs' ymm) == 0"
    holds "FivePoint's two copies unroll no remainder" "$(count 'runIndexBox.*9FivePoint' 'vfn?madd.*ss') == 2"
    # The general copy would find the overlap, and run its scalar loop.
    holds "TransformTriad has a vectorised copy for its first input in place" \
        "$(count 'runIndexBox.*TransformTriadLm1E' 'vfmadd.*ymm') > 0"
else
    aligned=$(awk '/^_Z.*:/ { inside = /runBlockBox.*12UniformTriad/ } /p2align 6/ { at = NR }
        inside && /vfmadd.*ymm/ && NR - at < 8 { ++found } END { print found + 0 }' "$listing")
    holds "UniformTriad's vector loop starts a cache line" "$aligned > 0"
fi

# The copy that knows the first count has lost the kernel's test. The general one still has it.
wide='v(add|mul|fmadd[0-9]+)ps.*ymm' bounded='runWithinBounds.*TriadWithStep' general='runBlockBox.*TriadWithStep'
holds "TriadWithStep has a copy with whole vectors and no masks" \
    "$(count "$bounded" "$wide") > 0 && $(count "$bounded" vmaskmov) == 0"
if [[ -n $clang ]] || ((gcc == 12)); then
    holds "TriadWithStep needs that copy" "$(count "$general" "$wide") == 0 || $(count "$general" vmaskmov) > 0"
fi

# A short static run has a loop of its own, without a remainder, beside the general one.
if [[ -z $clang ]] && ((gcc > 12)); then
    holds "SixteenAtOnce has whole vectors and no halves" \
        "$(count SixteenAtOnce "$wide") > 0 && $(count SixteenAtOnce 'vfmadd.*ps.*xmm') == 0"
elif ((${clang:-0} < 19)); then
    holds "SixteenAtOnce has a second vector loop" "$(count SixteenAtOnce "$wide") > $(count HundredAtOnce "$wide")"
else # Or the one loop takes no more than its two vectors at a time.
    has SixteenAtOnce -ge 1
    has SixteenAtOnce -le 2
fi

# Tests for overlap do as well for these, so a second copy would only cost compile time.
if grep -qE '^_Z.*runIndexBox.*(5Triad|TransformTriad).*Jvv+EE.*:' "$listing"; then
    echo "FAIL  a triad has a copy for disjoint arguments"
    failures=$((failures + 1))
fi

if [[ -n $clang ]]; then
    "$compiler" -std=c++20 -O2 -Werror "-I$here/../../../include" "${@:3}" -S "$here/Scalar.cpp" -o /dev/null
    echo "ok    loops that stay scalar give no warning"
fi

if [[ -n $clang ]] || ((gcc > 12)); then
    holds "Advect takes its least and greatest values without blends" \
        "$(count 'runIndexBox.*Advect' 'vminpd.*ymm') > 0 && $(count 'runIndexBox.*Advect' 'vblendv.*ymm') == 0"
fi

# What docs/internals/compilers.md says that some compilers leave scalar.
if [[ -z $clang ]] || ((clang >= 19)); then has NineteenRows -ge 38; fi
if [[ -z $clang ]]; then has NineteenFlat -ge 38; fi
((failures == 0))
