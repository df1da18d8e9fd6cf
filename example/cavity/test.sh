#!/usr/bin/env bash
# test.sh PROGRAM accuracy|options|failures|cuda|hip REFERENCE: runs the program as a user would, in an empty folder.
set -euo pipefail
program=$1 reference=$3
# shellcheck source=example/common/testing.sh
source "$(dirname "$0")/../common/testing.sh"

# refuses MESSAGE ARG...: the program exits with 1 and says MESSAGE.
refuses() {
    local status=0
    output=$("$program" "${@:2}" 2>&1) || status=$?
    [[ $status == 1 && $output == *"$1"* ]] || fail "'${*:2}' should say '$1'; it gave $status and: $output"
}

refuses_at_once() {
    refuses "$@"
    [[ $output != *"Cavity of"* ]] || fail "'${*:2}' started a run"
}

accuracy() {
    "$program" --backend serial --re=1e2 --n 33 --profile line.csv | grep 'cell updates per second.*reference 0\.0[01]'
    [[ $(head -n 1 line.csv) == y,u && $(wc -l <line.csv) == 36 ]] || fail "the profile has the wrong shape"
    [[ $(head -c 4 cavity.png | tail -c 3) == PNG ]] || fail "there is no picture"
    awk -F , '!/^[0-9]/ { next }
        NR == FNR { y[++n] = $1; u[n] = $2; next }
        {
            for (i = 2; y[i] < $1; ++i) continue
            error = u[i - 1] + (u[i] - u[i - 1]) * ($1 - y[i - 1]) / (y[i] - y[i - 1]) - $2
            if (error > 0.015 || error < -0.015) wrong = 1
            ++compared
        }
        END { exit wrong || !compared }' line.csv "$reference" || fail "the profile is not the reference's"

    # The coarsest grid that is allowed is still within 0.02.
    "$program" --backend serial --n 16 --picture none | grep 'reference 0\.0[01]'

    output=$("$program" --backend serial --re 10 -n 12 --picture none)
    [[ $output == *steady* && $output != *reference* ]] || fail "only Re 100 has a reference: $output"
}

options() {
    [[ $("$program" --help) == *--profile* ]] || fail "--help lists no options"
    for n in -5 0 64x 12.5 nan 1e9 99999999999999999999; do
        refuses_at_once "--n takes a whole number from 8 to 4096, not '$n'" --n "$n"
    done
    for re in -1 0 nan inf 1,000 1e999; do
        refuses_at_once "--re takes a number" --re="$re"
    done
    refuses_at_once "--reynolds" --reynolds 100
    refuses_at_once "'--re' is missing" --re
    refuses_at_once "--profile needs a value" --profile ""
    refuses_at_once "unexpected argument '400'" 400
    refuses_at_once "serial, " --backend gpu
    refuses_at_once "cannot write 'missing/line.csv'" --profile missing/line.csv
    refuses_at_once "cannot write '.'" --picture .
    refuses_at_once "both name" --profile ./cavity.png
    [[ -z $(ls) ]] || fail "a refused run left files"
}

failures() {
    echo precious >line.csv
    refuses_at_once "needs --n 41 or more." --backend serial --re 400 --n 16 --profile line.csv
    refuses_at_once "needs --n 16 or more." --backend serial --n 15 --profile line.csv
    refuses_at_once "beyond the largest grid" --backend serial --re 1e6 --n 4096
    refuses "not steady after 25 steps" --backend serial --n 16 --max-steps 25 --profile line.csv
    [[ $(cat line.csv) == precious && $(ls) == line.csv ]] || fail "a failed run changed files"
}

# A GPU fuses other multiplications and additions than a CPU, so the two agree only to the rounding of floats.
agrees_with_serial() {
    local backend
    for backend in "$1" serial; do
        "$program" --backend "$backend" --n 16 --profile "$backend.csv" --picture none | tee "$backend.txt"
    done
    paste -d , "$1.csv" serial.csv | awk -F , 'NR > 1 { if ($1 != $3 || !(($2 - $4) ^ 2 < 2e-5 ^ 2)) wrong = 1 }
        END { exit wrong || NR != 19 }' || fail "the profiles of $1 and serial differ: $(paste "$1.csv" serial.csv)"
    grep -q 'on a stand-in' "$1.txt" || return 0
    ! grep "^$1:.*second" "$1.txt" || fail "a run on a stand-in was timed"
    grep -q "^$1: largest difference from serial" "$1.txt" || fail "a run on a stand-in was not compared with serial"
}

case $2 in
cuda | hip) agrees_with_serial "$2" ;;
accuracy) accuracy ;;
options) options ;;
failures) failures ;;
*) fail "there is no case '$2'" ;;
esac
