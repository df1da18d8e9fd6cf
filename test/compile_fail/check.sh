#!/usr/bin/env bash
# check.sh FILE COMPILER [FLAG...]
#
# FILE must compile with CASE=0, and must not for each line of the form
#     #if CASE == 1 // expect: REGEX        (or #elif)
# The text of the first error must match REGEX, a POSIX extended regular expression. If MOST_LINES is set, the compiler
# goes on after that error, and all that it prints must fit in so many lines.
set -euo pipefail
export LC_ALL=C

file=$1
compiler=("${@:2}")
failures=0

[[ ${MOST_LINES:-} ]] || compiler+=(-Wfatal-errors)

compile() {
    "${compiler[@]}" -fsyntax-only -fdiagnostics-color=never "-DCASE=$1" "$file" 2>&1
}

fail() {
    echo "FAILED $*"
    failures=$((failures + 1))
}

output=$(compile 0) || {
    fail "case 0 must compile:"$'\n'"$output"
    exit 1
}

case_line='^#[[:space:]]*(el)?if[[:space:]]+CASE'
well_formed="$case_line == ([1-9][0-9]*)[[:space:]]+// expect: (.+)$"
seen=()
while IFS= read -r line; do
    if [[ ! $line =~ $well_formed ]]; then
        fail "'$line' is not of the form '#if CASE == 1 // expect: REGEX'"
        continue
    fi
    number=${BASH_REMATCH[2]} expected=${BASH_REMATCH[3]}
    if [[ ${seen[number]:-} ]]; then
        fail "case $number appears twice"
    elif output=$(compile "$number"); then
        fail "case $number compiled"
    else
        first=$(grep -m 1 ' error: ' <<<"$output" || true)
        if [[ ${MOST_LINES:-} ]] && (($(wc -l <<<"$output") > MOST_LINES)); then
            fail "case $number prints more than $MOST_LINES lines:"$'\n'"$output"
        elif [[ ${first#* error: } =~ $expected ]]; then
            echo "ok     case $number"
        else
            fail "case $number: the first error does not match '$expected':"$'\n'"${first:-$output}"
        fi
    fi
    seen[number]=1
done < <(grep -E "$case_line" "$file" | grep -vE 'CASE == 0\b')

((${#seen[@]} > 0)) || fail "$file has no case"
((failures == 0))
