# shellcheck shell=bash disable=SC2154 # `builds` comes from common.sh, the flags from clang19.sh.
# script/check tidy: every file of a host build, the package's consumer, the PTX interpreter, hiprun, then the
# library and the GPUs' own tests as CUDA and HIP code.

# Prints the project's sources that a file of the build stands for: generated ones only include others.
sources_of() {
    local included
    if [[ $1 != "$folder"/* ]]; then echo "$1" && return; fi
    sed -nE 's/^#include "(.*\.cpp)"$/\1/p' "$1" | while IFS= read -r included; do sources_of "$included"; done
}

# Prints the sources as one text. Some checks and warnings see only the main file, so including them would not do.
join_sources() {
    local source number=0 wrap
    for source; do
        # A file that is all anonymous namespace gets a namespace of its own, so that its names clash with none.
        number=$((number + 1)) wrap="s|^namespace$|namespace file$number { namespace|; s|^} // namespace$|}}|"
        if grep -qvE '^($| |#|//|namespace$|\{$|\} // namespace$)' "$source"; then wrap=""; fi
        # A macro directive makes readability-duplicate-include forget the files before.
        printf '#undef NEXT_FILE\n#line 1 "%s"\n' "$source"
        sed "$wrap" "$source"
    done
}

# Turns positions in a joined file, which is what clang-tidy reports, into those in the sources.
restore_positions() {
    awk -F : -v OFS=: 'NR == FNR {
            if (sub(/^#line 1 "/, "")) { sub(/"$/, ""); source = $0; start = FNR }
            sources[FNR] = source; lines[FNR] = FNR - start
            next
        }
        $1 == ARGV[1] { $1 = sources[$2]; $2 = lines[$2] }
        { print }' "$1" -
}

# In a joined file, misc-unused-using-decls takes a use in any source for one in all.
check_using_declarations() {
    local source name status=0
    for source; do
        while read -r name; do
            (($(grep -cw "$name" "$source") == 1)) || continue
            echo "$source: error: using decl '$name' is unused"
            status=1
        done < <(sed -nE 's/^( {4})?using [[:alnum:]_:]*::([[:alnum:]_]+);$/\2/p' "$source")
    done
    return $status
}

# Lints one file of the build. The preset makes one of each target, since most of the time goes into the headers.
lint() {
    local sources quoted
    mapfile -t sources < <(sources_of "$1")
    ((${#sources[@]} > 0)) || die "$1 includes no source"
    if [[ $1 == "$folder"/* ]]; then join_sources "${sources[@]}" >"$1"; fi # Configuring writes it anew.
    quoted=("${sources[@]%/*}")
    # clang-tidy 19 reports a deprecated call inside libstdc++ 12's own stable_sort.
    "${tidy[@]}" -p "$folder" --extra-arg={"-isystem$folder/include",-Wno-error=deprecated-declarations} \
        "${quoted[@]/#/--extra-arg=-iquote}" "$1" | restore_positions "$1"
    ((${#sources[@]} == 1)) || check_using_declarations "${sources[@]}"
}

# Whether a file of the build is one short program, which needs nothing at global scope and no flags of its own.
is_plain_program() {
    local source
    source=$(sources_of "$1")
    [[ $source != *$'\n'* && $source == */Main.cpp && $source != */landau/* && $source != */md/* ]] &&
        { [[ $source == "$root"/example/* ]] || grep -q '^#include "Established.hpp"' "$source"; } &&
        ! grep -qE '^(template|struct alpaka::|namespace [a-z])' "$source"
}

# Lints such programs as one file, each in a namespace that starts after its includes.
lint_programs() {
    local joined=$folder/Programs.cpp number=0 source start
    for source; do
        start=$(($(grep -n '^#include' "$source" | tail -n 1 | cut -d : -f 1) + 1))
        printf '#undef NEXT_FILE\n#line 1 "%s"\n' "$source"
        sed "${start}s/^/namespace program$((++number)) { /; \$a }" "$source"
    done >"$joined"
    local folders=("${@%/*}")
    # Only the real `main` may end without a return.
    "${tidy[@]}" "$joined" -- -std=c++20 -Wall -Wextra -Wno-return-type "-I$PWD/"{include,example,test/support} \
        "-I$folder/forwarders" "${folders[@]/#/-iquote}" "${clang_openmp[@]}" \
        -DALPAKA_ACC_{CPU_B_{SEQ,OMP2}_T_SEQ,GPU_EMU}_ENABLED | restore_positions "$joined"
    check_using_declarations "$@"
}

# lint_stand_in FOLDER EXTENSION FLAG... lints a project under test/, and as one file its tests, which need the flags.
lint_stand_in() {
    local build=$folder/$1 file
    cmake -S "test/$1" -B "$build" -DCMAKE_CXX_COMPILER=clang++ >/dev/null
    while IFS= read -r file; do
        spawn "${tidy[@]}" -p "$build" "$file"
    done < <(jq -er '.[].file' "$build/compile_commands.json")
    printf '#include "%s"\n' "$PWD/test/$1/test/"*."$2" >"$build/Tests.$2"
    spawn "${tidy[@]}" "$build/Tests.$2" -- -std=c++20 "${@:3}"
}

check_tidy() {
    local folder=$builds/tidy tidy=(clang-tidy-19 --quiet "--config-file=$root/.clang-tidy") units file programs=()
    configure tidy

    set_up_clang_19 "$folder/include"

    # The unit tests, which take longest, come first.
    units=$(jq -er '[.[].file] | unique | sort_by(contains("/test/unit/") | not) | .[]' "$folder/compile_commands.json")
    local -A linted
    local joined
    while IFS= read -r file; do
        joined=$(sources_of "$file")
        [[ -z ${linted[$joined]-} ]] || continue
        linted[$joined]=1
        if is_plain_program "$file"; then programs+=("$joined"); else spawn lint "$file"; fi
    done <<<"$units"
    spawn lint_programs "${programs[@]}"

    # Each back-end makes every test slower to read, so one test stands for those that the preset leaves out.
    spawn "${tidy[@]}" test/unit/Block.cpp -- -std=c++20 "-I$PWD/"{include,test/support} "${clang_openmp[@]}" \
        -DALPAKA_ACC_CPU_B_{SEQ_T_{THREADS,OMP2},TBB_T_SEQ}_ENABLED

    spawn "${tidy[@]}" test/package/*.cpp -- -std=c++20 "-I$PWD/include" "-I$folder/forwarders" -DBACKEND_COUNT=1
    spawn "${tidy[@]}" test/differential/Generate.cpp -- -std=c++20

    local library=("${tidy[@]}" include/alpaka/alpaka.hpp -- -std=c++20 "-I$PWD/include")
    spawn "${library[@]}" "${clang_hip[@]}"
    spawn "${library[@]}" "${clang_cuda[@]}"
    spawn "${tidy[@]}" test/{unit/VendorQueue.cpp,integ/{mislaid_argument,global_two_files}/*.cpp,package/cuda_only/*.cu} \
        test/codegen/{Annotations,Layouts}.cpp -- -std=c++20 "-I$PWD/"{include,test/support} "${clang_cuda[@]}" \
        -DALPAKA_ACC_GPU_CUDA_ENABLED -DANNOTATED -DANNOTATION=ALPAKA_FN_ACC

    lint_stand_in interpreter cu "${clang_cuda[@]}"
    lint_stand_in hiprun cpp "${clang_hip[@]}"
    await
}
