#!/usr/bin/env bash
# run.sh PROGRAM accuracy|options|noise, or run.sh PROGRAM twin SERIAL-PROGRAM: runs the program as a user would, in an
# empty folder.
set -euo pipefail
program=$1 serial=${3-}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# finds GAMMA OMEGA ARG...: the last line is within 5 % and 1 % of these, and energy is conserved to 2 %.
finds() {
    "$program" "${@:3}" | tee output
    awk -F '[= ,]+' -v gamma="$1" -v omega="$2" '
        function near(a, b, tolerance) { return (a / b - 1) ^ 2 < tolerance ^ 2 }
        /field lost/ { conserved = near($7, $NF, 0.02) }
        { right = /^gamma=[0-9.]+ omega=[0-9.]+$/ && near($2, gamma, 0.05) && near($4, omega, 0.01) }
        END { exit !(right && conserved) }' output || fail "'${*:3}' should give $1 and $2, and conserve energy"
}

# refuses MESSAGE ARG...: the program exits with 1, says MESSAGE and gives no result.
refuses() {
    local status=0
    output=$("$program" "${@:2}" 2>&1) || status=$?
    [[ $status == 1 && $output == *"$1"* && $output != *gamma=* ]] ||
        fail "'${*:2}' should say '$1'; it gave $status and: $output"
}

refuses_at_once() {
    refuses "$@"
    [[ $output != *"particles on"* ]] || fail "'${*:2}' started a run"
}

# The figures are the least damped roots of the linear dispersion relation.
accuracy() {
    finds 0.06613 1.28506 --k 0.4 --particles 262144 --plot none
    [[ $(ls) == output ]] || fail "--plot none wrote a file"
    finds 0.15336 1.41566 --particles=262144
    finds 0.26411 1.54571 -k .6 --particles 3e5 --plot "a b.svg"
    [[ $(grep -c '<polyline' landau.svg) == 3 && $(tail -n 1 "a b.svg") == "</svg>" ]] || fail "a plot is incomplete"
}

noise() {
    refuses "raise --particles" --k 0.8 --particles 262144
    [[ $(grep -c '<polyline' landau.svg) == 1 ]] || fail "the plot should show the simulation alone"
}

options() {
    [[ $("$program" --help) == *--particles* ]] || fail "--help lists no options"
    for k in 0.29 0.81 0 -0.5 0,5 0.5x nan inf ""; do
        refuses_at_once "--k takes a number from 0.3 to 0.8, not '$k'" --k "$k"
    done
    for particles in 1000 -1 1e12 1,000,000; do
        refuses_at_once "--particles takes a number from 16384" --particles "$particles"
    done
    refuses_at_once "--cells" --cells 64
    refuses_at_once "--k" --k
    refuses_at_once "unexpected argument '0.5'" 0.5
    refuses_at_once "--plot needs a file name" --plot --k=0.4
    refuses_at_once "must end in .svg" --plot plot.png
    for plot in missing/plot.svg . ""; do
        refuses_at_once "cannot write '$plot'" --plot "$plot"
    done
    [[ -z $(ls) ]] || fail "a refused run left files"
}

# The smallest run prints the same energies and fit as on serial. Only the order of their sums differs.
twin() {
    local small=(--k 0.3 --particles 16384 --plot none)
    finds 0.01262 1.15985 "${small[@]}"
    "$serial" "${small[@]}" >expected
    diff <(sed 1d expected) <(sed 1d output) || fail "the results differ from those on serial"
}

export LC_ALL=C
case $2 in
twin) twin ;;
accuracy) accuracy ;;
noise) noise ;;
options) options ;;
*) fail "there is no case '$2'" ;;
esac
