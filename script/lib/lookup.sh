# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh, the flags from clang19.sh.
# script/check lookup: no call in the library's templates is open to argument-dependent lookup, through which a
# function beside a user's type could take it over.

# These take only integers, text and Vecs of integers, and so reach no user's namespace.
on_integers='fail|message|require|smaller|larger|castVec|flatten|unflatten|requireAllCame|requireRoomFor|countOf|fastest|axisOf|saturate|fits'
on_integers+='|saturatingSum|saturatingProduct|roundUp|isNegative|densePitches'
# So do the calls of MPI and of the GPUs' runtimes. Operators, and the math functions of a user's number, are meant to
# be found that way.
exempt="= '($on_integers|MPI_\w+|cuda\w+|hip\w+|__\w+|tex[123]D|operator\W+)'|/math/Functions\.hpp|/math/\S+ .*= '(sin|cos|sincos)'"

# open_calls FLAG... prints the calls that the headers make with these flags.
open_calls() {
    local output
    output=$(clang-query-19 -c 'set output dump' -c 'set bind-root false' -c 'set traversal IgnoreUnlessSpelledInSource' \
        -c 'match callExpr(isExpansionInFileMatching("include/alpaka/"), hasAnyArgument(anything()),
                           callee(unresolvedLookupExpr().bind("call")))' \
        "$folder/All.cpp" -- "${common[@]}" "$@" 2>&1)
    ! grep ' error: ' <<<"$output" >&2 || die "the headers do not parse with $*"
    grep '^UnresolvedLookupExpr.*(ADL)' <<<"$output" || die "no call was seen with $*"
}

check_lookup() {
    local folder=$builds/lookup calls common include
    mkdir -p "$folder"
    printf '#include <alpaka/%s.hpp>\n' alpaka algorithm collective mpi records simd compat/Examples >"$folder/All.cpp"
    common=(-std=c++20 -O2 -w -Iinclude -DALPAKA_USE_MDSPAN -isystem .deps/mdspan/include)
    for include in $(mpicxx --showme:incdirs); do common+=(-isystem "$include"); done
    set_up_clang_19 "$folder/include"

    calls=$(
        set -e
        open_calls "${clang_openmp[@]}" -DALPAKA_ACC_{CPU_B_SEQ_T_{SEQ,THREADS,OMP2},CPU_B_{OMP2,TBB}_T_SEQ,GPU_EMU}_ENABLED
        open_calls "${clang_cuda[@]}"
        open_calls "${clang_hip[@]}"
    )
    ! grep -vE "$exempt" <<<"$calls" | sed -E "s/^[^<]*<([^>]*)>.*= ('[^']*').*/\1: qualify the call of \2/" | sort -u |
        grep . || die "the calls above can be diverted"
    echo "No call can be diverted."
}
