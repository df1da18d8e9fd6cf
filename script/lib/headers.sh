# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh.
# script/check headers: each header compiles as the only one in a file, without a warning; and all of them do
# amid other people's macros and flags.

# check_flags COMPILER [FLAG] builds and runs the program whose results -ffast-math and -fno-rtti could spoil.
check_flags() {
    local program=$builds/headers/flags-$1${2-}
    "$@" -std=c++20 -Iinclude -O2 -ffast-math -fno-rtti -DALPAKA_CHECKED=1 -Werror test/headers/Flags.cpp -o "$program"
    "$program"
}

# Reads headers, and prints those with which no other one starts. Compiling these compiles the others alone too.
without_leading_headers() {
    local all
    all=$(cat)
    # shellcheck disable=SC2016 # awk's fields.
    comm -23 <(sort <<<"$all") <(cd include && xargs awk 'FNR == 1 { seen = 0 }
        !seen && !/^(#pragma once|\/\/.*)?$/ { seen = 1; if ($1 == "#include") { gsub(/"/, ""); print $2 } }' <<<"$all" | sort -u)
}

check_headers() {
    local headers host_macros arch folder
    headers=$(files 'include/*.hpp' | sed 's|^include/||')
    host_macros=(-DALPAKA_ACC_{CPU_B_SEQ_T_{SEQ,THREADS,OMP2},CPU_B_{OMP2,TBB}_T_SEQ,GPU_EMU}_ENABLED=1 -DALPAKA_USE_HIGHWAY)
    arch=$(hip_architectures)

    local common=(-std=c++20 -Iinclude -isystem .deps/mdspan/include)
    for folder in $(mpicxx --showme:incdirs); do common+=(-isystem "$folder"); done
    local strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror)
    # The header is named by -include, since as the main file it would be warned about for `#pragma once`.
    echo "g++ without macros: alpaka.hpp"
    g++ "${common[@]}" "${strict[@]}" -x c++ /dev/null -include alpaka/alpaka.hpp

    echo "g++: every header that needs no GPU toolchain"
    grep -vE '/backend/(cuda|hip|gpu/device)/' <<<"$headers" | without_leading_headers |
        for_each g++ "${common[@]}" "${strict[@]}" -fopenmp "${host_macros[@]}" -x c++ /dev/null -include

    echo "g++ and clang 19: hostile macros, strict warnings, -ffast-math and -fno-rtti"
    set_up_clang_19 "$builds/headers"
    local compiler
    for compiler in g++ clang++-19; do
        spawn "$compiler" "${common[@]}" "${strict[@]}" -std=gnu++20 -Wconversion -Wsign-conversion -Wshadow \
            -ffast-math -fno-rtti -fopenmp -idirafter "$builds/headers" \
            -DALPAKA_ACC_{CPU_B_SEQ_T_{SEQ,OMP2},GPU_EMU}_ENABLED test/headers/Guest.cpp
        spawn check_flags "$compiler"
    done
    spawn check_flags g++ -U__ELF__ # As on a system with another format of programs.
    await

    echo "nvcc: alpaka.hpp, the opt-in headers and the CUDA headers"
    grep -E '/backend/(cuda|gpu/device)/|^alpaka/(mpi|records|simd)\.hpp' <<<"$headers" | without_leading_headers |
        for_each nvcc "${common[@]}" --extended-lambda --expt-relaxed-constexpr -Werror all-warnings \
            -arch=sm_90 -ptx -o /dev/null -x cu /dev/null -include

    echo "hipcc: alpaka.hpp, the opt-in headers and the HIP headers"
    grep -E '/backend/(hip|gpu/device)/|^alpaka/(mpi|records|simd)\.hpp' <<<"$headers" | without_leading_headers |
        for_each hipcc "${common[@]}" "${strict[@]}" -Wno-unused-command-line-argument \
            --offload-arch="${arch%%;*}" -x hip /dev/null -include
}
