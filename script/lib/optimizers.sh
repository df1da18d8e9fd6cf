# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh.
# script/check optimizers: what several compilers make of CPU kernels when they optimise.

# As the CMake targets pass them. A current g++ gets only the first.
mapfile -t gcc_options < <(grep -oE -- '--param=[^ )]+' cmake/package/Backends.cmake)

# run_kernels NAME COMPILER FLAG...: builds and runs the generated kernels. No contraction, which would change roundings.
run_kernels() {
    "${@:2}" -std=c++20 -ffp-contract=off -Iinclude -Itest/differential "$folder/Kernels.cpp" -o "$folder/$1" &&
        "$folder/$1" >"$folder/$1.txt"
}

check_optimizers() {
    local folder=$builds/optimizers seed=${ALPAKA_SEED:-1} count=72 name status=0
    local current=("$root"/.deps/gcc/bin/*-g++) optimized=(-O3 -march=native)
    # conda's compiler reads neither this system's headers nor, at run time, finds its own library.
    local conda=(-isystem "$folder/include" -static-libstdc++)
    mkdir -p "$folder/include"
    ln -sfn /usr/include/boost "$folder/include/boost"
    g++ -std=c++20 -Wall -Wextra -Werror test/differential/Generate.cpp -o "$folder/generate"
    "$folder/generate" "$seed" $count >"$folder/Kernels.cpp"

    spawn run_kernels current-gcc "${current[0]}" "${conda[@]}" "${optimized[@]}" "${gcc_options[0]}"
    spawn run_kernels gcc g++ "${optimized[@]}" "${gcc_options[@]}"
    spawn run_kernels gcc-O2 g++ -O2 -DWITHOUT_OPTIONS
    spawn run_kernels clang clang++ "${optimized[@]}"
    spawn run_kernels unoptimized clang++ -O0
    if [[ $(uname -m) == x86_64 ]]; then # script/test does this for the default compiler.
        spawn test/codegen/cpu/check.sh "${current[0]}" "$folder" "${conda[@]}" "${gcc_options[0]}"
        spawn test/codegen/cpu/check.sh clang++ "$folder"
        spawn test/codegen/cpu/check.sh clang++-19 "$folder"
    fi
    await

    (($(wc -l <"$folder/unoptimized.txt") == count + 1)) || die "not all $count kernels ran"
    for name in gcc gcc-O2 current-gcc clang; do
        if diff "$folder/unoptimized.txt" "$folder/$name.txt"; then
            echo "ok    $count kernels of seed $seed give the same with $name as at -O0"
        else
            echo "FAIL  these kernels of $folder/Kernels.cpp differ between -O0 and $name"
            status=1
        fi
    done
    return $status
}
