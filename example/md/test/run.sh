#!/usr/bin/env bash
# run.sh PROGRAM physics|options|small: runs the program as a user would, in an empty folder.
set -euo pipefail
export LC_ALL=C
program=$1
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

# check MESSAGE COMMAND...
check() {
    "${@:2}" || { echo "FAILED: $1" >&2 && exit 1; }
}

# lattice_sum DENSITY: the pair energy of an atom of an fcc lattice, summed over the sites within the cutoff.
lattice_sum() {
    awk -v density="$1" 'BEGIN {
        half = (4 / density) ^ (1 / 3) / 2
        for(x = -9; x <= 9; ++x) for(y = -9; y <= 9; ++y) for(z = -9; z <= 9; ++z) {
            r2 = (x * x + y * y + z * z) * half * half
            if((x + y + z) % 2 == 0 && r2 > 0 && r2 < 6.25) sum += 2 * (r2 ^ -6 - r2 ^ -3)
        }
        printf "%.7f", sum }'
}

# conserves DENSITY ARG...: the run starts from the lattice sum, and its energy changes, but by less than 1e-3.
conserves() {
    "$program" --density "$@" | tee output
    check "'$*' should start from $(lattice_sum "$1")" grep -qx -- "pair0=$(lattice_sum "$1") drift=.*" <(tail -n 1 output)
    # shellcheck disable=SC2016 # awk's fields
    check "'$*' should conserve energy" awk -F = 'END { exit !($3 > 0 && $3 < 1e-3) }' output
}

# refused MESSAGE ARG...
refused() {
    local status=0
    "$program" "${@:2}" >output 2>&1 || status=$?
    [[ $status == 1 && $(<output) == *"$1"* && $(<output) != *pair0=* ]]
}

refuses() {
    check "'${*:2}' should exit with 1 and say '$1'" refused "$@"
}

physics() {
    check "the lattice sum at the default density" test "$(lattice_sum 0.8442)" = -6.7733681
    conserves 0.8442 --cells 6 --plot "a b.svg"
    # The liquid that this start is known to give, and the first peak of its pair distribution near r = 1.1.
    # shellcheck disable=SC2016
    check "the lattice should melt" awk '$1 == 200 { exit !($2 > 0.68 && $2 < 0.8 && $3 > -5.85 && $3 < -5.65) }' output
    # shellcheck disable=SC2016
    check "the plot should peak near 1.1" awk -F "[ ,']+" '/polyline/ { top = 500
        for(i = 9; i < NF - 1; i += 2) if($(i + 1) < top) { top = $(i + 1); r = ($i - 70) / 280 } }
        END { exit !(r > 1.04 && r < 1.16) }' "a b.svg"
    mv output soa
    conserves 0.8442 --cells 6 --layout AoS --plot none
    check "both layouts should agree" diff <(grep -E '^ +[0-9]' soa) <(grep -E '^ +[0-9]' output)
    # Grids of one and of two cells, a gas, and a dense solid.
    conserves 0.8442 --cells 3 --plot none
    conserves 0.8442 --cells=4 --plot none
    conserves 0.2 --cells 5 --temperature 3 --steps 50 --plot none
    conserves 1.2 --cells 5 --temperature 0.5 --steps 50 --plot none

    echo old >md.svg
    refuses "blew up at step" --temperature 5000 --cells 4
    check "a failed run should leave the old plot" test "$(<md.svg)" = old
    # A limit on the size of files makes the write fail halfway, as a full disk would.
    (trap '' XFSZ && ulimit -f 1 && refuses "cannot write 'md.svg'" --cells 3 --steps 0)
    check "a failed write should leave the old plot" test "$(<md.svg)" = old
    ALPAKA_PROFILE=1 "$program" --cells 3 --steps 0 >output 2>&1
    check "the profile should name the kernels" grep -q "energy and virial" output
    check "a run should leave only its plot" test "$(echo *)" = "a b.svg md.svg output soa"
}

options() {
    check "--help should list the options" grep -q -- --density <("$program" --help)
    for density in 0 -1 0,8 0.8x nan inf "" 11; do
        refuses "--density takes a number from 0.001 to 10, not '$density'" --density "$density"
    done
    refuses "--temperature takes a number from 0" --temperature -0.1
    refuses "--temperature takes a number from 0" --temperature ""
    for cells in 0 2.5 129 1e30; do refuses "--cells takes a whole number from 1 to 128" --cells "$cells"; done
    refuses "--cells must be at least 3" --cells 2
    refuses "--steps takes a whole number" --steps -1
    refuses "--layout takes soa or aos" --layout both
    refuses "--particles" --particles 5
    refuses "unexpected argument '20'" 20
    refuses "ends in .svg" --plot plot.png
    refuses "cannot write 'missing/plot.svg'" --plot missing/plot.svg
    check "a refused run should leave no file" test "$(echo *)" = output
}

# Quick enough for a stand-in for a GPU.
small() {
    conserves 0.8442 --cells 3 --steps 12 --plot none
    conserves 0.8442 --cells 3 --steps 12 --plot none --layout aos
}

case $2 in
physics) physics ;;
options) options ;;
small) small ;;
*) check "there is no case '$2'" false ;;
esac
