# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh.
# script/check differential optimizers: what several compilers make of CPU kernels when they optimise.

# As the CMake targets pass them. A current g++ gets only the first.
mapfile -t gcc_options < <(grep -oE -- '--param=[^ )]+' cmake/package/Backends.cmake)
seed=${ALPAKA_SEED:-1} kernel_count=72

# run_kernels NAME COMPILER FLAG...: builds and runs the generated kernels. No contraction, which would change roundings.
run_kernels() {
    "${@:2}" -std=c++20 -ffp-contract=off -Iinclude -Itest/differential "$folder/Kernels.cpp" -o "$folder/$1" &&
        "$folder/$1" >"$folder/$1.txt"
}

# Writes the random kernels into $folder, and starts the run that the others must match.
start_unoptimized() {
    mkdir -p "$folder"
    g++ -std=c++20 -Wall -Wextra -Werror test/differential/Generate.cpp -o "$folder/generate"
    "$folder/generate" "$seed" $kernel_count >"$folder/Kernels.cpp"
    spawn run_kernels unoptimized clang++ -O0
}

# compare_with_unoptimized NAME...
compare_with_unoptimized() {
    local name status=0
    (($(wc -l <"$folder/unoptimized.txt") == kernel_count + 1)) || die "not all $kernel_count kernels ran"
    for name; do
        if diff "$folder/unoptimized.txt" "$folder/$name.txt"; then
            echo "ok    $kernel_count kernels of seed $seed give the same with $name as at -O0"
        else
            echo "FAIL  these kernels of $folder/Kernels.cpp differ between -O0 and $name"
            status=1
        fi
    done
    return $status
}

check_differential() {
    local folder=$builds/differential
    start_unoptimized
    spawn run_kernels gcc g++ -O3 -march=native "${gcc_options[@]}"
    spawn run_kernels gcc-O2 g++ -O2 -DWITHOUT_OPTIONS
    spawn run_kernels clang clang++ -O3 -march=native
    await
    compare_with_unoptimized gcc gcc-O2 clang
}

check_optimizers() {
    local folder=$builds/optimizers current=("$root"/.deps/gcc/bin/*-g++)
    # conda's compiler reads neither this system's headers nor, at run time, finds its own library.
    local options=(-isystem "$folder/include" -static-libstdc++ "${gcc_options[0]}")
    mkdir -p "$folder/include"
    ln -sfn /usr/include/boost "$folder/include/boost"

    start_unoptimized
    spawn run_kernels current-gcc "${current[0]}" "${options[@]}" -O3 -march=native
    if [[ $(uname -m) == x86_64 ]]; then # script/test does this for the default compiler.
        spawn test/codegen/cpu/check.sh "${current[0]}" "$folder" "${options[@]}"
        spawn test/codegen/cpu/check.sh clang++ "$folder"
        spawn test/codegen/cpu/check.sh clang++-19 "$folder"
    fi
    await
    compare_with_unoptimized current-gcc
}
