# shellcheck shell=bash disable=SC2154 # `root` and `builds` come from common.sh.
# script/check simd and aarch64: the tests of explicit SIMD for the instruction sets that script/test does not build for.

# compile_object SOURCE OBJECT COMPILER FLAG...
compile_object() {
    ccache "${@:3}" -std=c++20 -Wall -Wextra -Wpedantic -Werror -Iinclude -Itest/support -c "$1" -o "$2"
}

# test_packs NAME COMPILER FLAG... builds the tests at -O2 with $folder/main.o, and runs them through $runner.
test_packs() {
    local program=$folder/$1
    compile_object "$folder/Tests.cpp" "$program.o" "${@:2}" -O2 -fopenmp -DALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED &&
        "${@:2}" -fopenmp "$program.o" "$folder/main.o" -o "$program" &&
        OMP_NUM_THREADS=3 "${runner[@]}" "$program" | sed "/^=*$/d; s/^/$1: /"
}

# prepare_packs COMPILER FLAG...
prepare_packs() {
    mkdir -p "$folder"
    printf '#include "%s"\n' "$root"/test/unit/{Simd,host/SimdMath,host/SimdTraps}.cpp >"$folder/Tests.cpp"
    compile_object test/support/CatchMain.cpp "$folder/main.o" "$@" -O0
}

check_simd() {
    local folder=$builds/simd runner=() compiler level
    [[ $(uname -m) == x86_64 ]] || die "this step is for x86-64"
    prepare_packs g++
    if grep -qw avx2 /proc/cpuinfo; then
        spawn test_packs gcc-avx2 g++ -march=x86-64-v3
    else
        echo "SKIPPED the tests for AVX2, which this processor lacks"
    fi
    if grep -qw avx512vl /proc/cpuinfo; then
        spawn test_packs gcc-avx512 g++ -march=x86-64-v4
        spawn test_packs clang-avx512 clang++ -march=x86-64-v4
    else
        echo "SKIPPED the tests for AVX-512, which this processor lacks"
    fi
    for compiler in g++ clang++; do
        for level in x86-64{,-v3,-v4}; do spawn test/codegen/cpu/packs.sh $compiler -march="$level"; done
    done
    await
}

check_aarch64() {
    local folder=$builds/aarch64 runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu) compiler=aarch64-linux-gnu-g++
    spawn test/codegen/cpu/packs.sh $compiler
    prepare_packs $compiler
    spawn test_packs neon $compiler
    await
}
