#!/usr/bin/env bash
# readme.sh ROOT: the README's figures are the worst of their cases in docs/performance.tsv, and its program builds with
# the command that it gives.
set -euo pipefail
export LC_ALL=C
cd "$1"

# claims TEXT CASES: the README has TEXT, with the largest ratio of the CPU cases that match in place of its %s.
claims() {
    local worst
    worst=$(awk -F '\t' -v cases="$2" '$1 != "cuda" && $2 ~ cases && $3 > worst { worst = $3 } END { print worst }' \
        docs/performance.tsv)
    grep -F "${1/'%s'/${worst:?no case matches $2}}" README.md || { echo "The README should say: ${1/'%s'/$worst}" && exit 1; }
}

claims 'streams and stencils take at most %s times' '^forEach .*, memory$|^stencil (4001|255)'
claims 'small streams up to %s.' '^forEach .*, cache$'

program=$(mktemp)
trap 'rm -f "$program"' EXIT
grep -F 'g++ -std=c++20 -Iinclude' README.md
g++ -std=c++20 -Iinclude example/vector_add/Main.cpp -o "$program"
"$program"
