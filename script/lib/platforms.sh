# shellcheck shell=bash disable=SC2154 # `root` and `builds` come from common.sh.
# script/check oldest-gcc, macos, 32-bit and modules: systems and compilers besides those of the other steps.

# headers_alone FOLDER prints a folder with Boost's and libpng's headers, but not this system's C library.
headers_alone() {
    mkdir -p "$1/include"
    ln -sfn /usr/include/boost "$1/include/boost"
    ln -sf /usr/include/png*.h "$1/include"
    echo "$1/include"
}

check_oldest_gcc() {
    local older output
    for older in "g++ -U__GNUC__ -D__GNUC__=10" "g++ -D__clang__ -D__clang_major__=13"; do
        # shellcheck disable=SC2086 # Several words.
        ! output=$($older -std=c++20 -Iinclude -E -o /dev/null include/alpaka/alpaka.hpp 2>&1) || die "$older is accepted"
        [[ $(grep -m1 error: <<<"$output") == *"needs g++ 11, clang 14"* ]] || die "the refusal of $older says: $output"
    done
    echo "ok    older compilers are refused"
    configure gcc-oldest
    build gcc-oldest
    # What compilers make of loops is checked for later ones.
    run_tests gcc-oldest --label-exclude codegen
}

check_macos() {
    local folder=$builds/macos file
    local -x ZIG_GLOBAL_CACHE_DIR=$folder/cache
    local compile=(zig c++ -std=c++20 -Wall -Wextra -Werror -Wno-nullability-completeness -Iinclude -Iexample{,/common}
        -isystem "$(headers_alone "$folder")" "-I$folder"
        -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION) # For Debian's Boost, which is older than Homebrew's.
    sed -n 's/^[0-9].*/{&},/p' data/cavity_re100.csv >"$folder/Reference.inc"
    for file in $(files 'example/*.cpp'); do
        spawn "${compile[@]}" -target aarch64-macos -DALPAKA_ACC_{CPU_B_SEQ_T_{SEQ,THREADS},GPU_EMU}_ENABLED \
            -c "$file" -o "$folder/${file//\//_}.o"
    done
    await
    # This one needs no library, so the system's own must have every name that the headers use.
    "${compile[@]}" -target aarch64-macos -w example/vector_add/Main.cpp -o "$folder/vector_add"
    "${compile[@]}" -target x86_64-macos -O2 -c example/vector_add/Main.cpp -o "$folder/vector_add.o"
    echo "ok    the examples compile for macOS; none has run there"
}

check_32_bit() {
    local folder=$builds/32-bit wide output
    local compile=(g++ -m32 -msse2 -mfpmath=sse -std=c++20 -O1 -fopenmp -Wall -Wextra -Werror -Iinclude -Itest/support
        -idirafter "/usr/include/$(g++ -print-multiarch)")
    mkdir -p "$folder"
    "${compile[@]}" test/platform/Small.cpp -o "$folder/small"
    "$folder/small"
    for wide in 1 2 3; do
        ! output=$("${compile[@]}" -DWIDE=$wide -fsyntax-only test/platform/Small.cpp 2>&1) || die "case $wide compiles"
        [[ $(grep -m1 error: <<<"$output") == *"no wider than size_t"* ]] || die "case $wide says: $output"
    done
    echo "ok    with a size_t of 32 bits, programs run and sizes beyond it are refused"
}

check_modules() {
    local folder=$builds/modules sources=$root/test/platform
    local compile=("$root"/.deps/gcc/bin/*-g++ -std=c++20 -O2 -fmodules -Werror -static-libstdc++ "-I$root/include"
        -isystem "$(headers_alone "$folder")")
    (cd "$folder" && "${compile[@]}" "$sources"/{Module,Importer}.cpp -o importer && ./importer)
    echo "ok    a C++20 module may include the library"
}
