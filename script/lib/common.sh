# shellcheck shell=bash
# Sourced by every script: where things are, and how a preset is built and tested.
set -euo pipefail

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
    echo "${0##*/}: this needs bash 4.4 or later. On macOS, run: brew install bash" >&2
    exit 1
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
builds=${ALPAKA_BUILD_DIR:-$root/build}
[[ $builds == /* ]] || builds=$PWD/$builds

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
export CCACHE_SLOPPINESS=pch_defines,time_macros # Lets ccache work with the precompiled header.
export CCACHE_DEPEND=1 # A miss then costs no extra run of the preprocessor.
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}

say() {
    echo "$*" >&2
}

die() {
    say "${0##*/}: $*"
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '/^# shellcheck/q; 2,$s/^# \{0,1\}//p' "$0"
}

# shellcheck source=script/lib/install.sh
source "$root/script/lib/install.sh"
# shellcheck source=script/lib/gpu.sh
source "$root/script/lib/gpu.sh"

# configure PRESET [CMAKE-ARGUMENT...] sets up $builds/PRESET. CMake's output appears only if it fails.
configure() {
    local preset=$1 options=() output
    if [[ ! -f $builds/$preset/CMakeCache.txt ]]; then
        if have ninja; then options+=(-G Ninja); fi
        if have ccache; then options+=(-DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER=ccache); fi
    fi
    case $preset in
    interpret-cuda) options+=("-DCMAKE_CUDA_ARCHITECTURES=$interpreted_architecture") ;;
    *cuda) options+=("-DCMAKE_CUDA_ARCHITECTURES=$(cuda_architectures)") ;;
    interpret-hip) options+=(-D{AMDGPU,GPU}_TARGETS="$hiprun_architectures") ;;
    *hip) options+=(-D{AMDGPU,GPU}_TARGETS="$(hip_architectures)") ;;
    esac
    say "Configuring $builds/$preset"
    output=$(cmake -S "$root" -B "$builds/$preset" --preset "$preset" "${options[@]}" "${@:2}" 2>&1) || die "$output"
    grep -- '^-- Skipping' <<<"$output" >&2 || true
}

# with_huge_pages COMMAND...: compilers spend a tenth of their time on the page faults that this spares them.
with_huge_pages() {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES} "$@"
}

# build PRESET [TARGET...]
build() {
    local keep_going=(-k) # One run then shows every file that fails.
    if [[ -f $builds/$1/build.ninja ]]; then keep_going+=(0); fi
    with_huge_pages cmake --build "$builds/$1" ${2:+--target "${@:2}"} -- "${keep_going[@]}" >&2
}

# run_tests PRESET [CTEST-ARGUMENT...]
run_tests() {
    ctest --test-dir "$builds/$1" --output-on-failure --no-tests=error "${@:2}"
}

# timed NAME COMMAND... runs the command, and notes its result and duration for `summarise`. A failure does not stop
# the caller. Bash ignores `set -e` inside a function called this way, so pass programs or single commands.
summary=() failed=0
timed() {
    local start=$SECONDS result=ok
    echo "==== $1"
    "${@:2}" || result=FAILED failed=1
    summary+=("$(printf '%-24s %-7s %4d s' "$1" "$result" $((SECONDS - start)))")
    echo "==== ${summary[-1]}"
}

# Prints one row per timed command, and fails if one of them did.
summarise() {
    printf '%s\n' "" "${summary[@]}" "$(printf '%-32s %4d s' total $SECONDS)"
    return $failed
}
