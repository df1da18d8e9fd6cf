#!/usr/bin/env bash
# check.sh SOURCE ASSEMBLY: each marked addition is in the x86 assembly, with a lock prefix only where SOURCE says so.
set -euo pipefail

# Comments would repeat the template arguments; clang may put the prefix on a line of its own.
code=$(sed 's/#.*//' "$2" | sed '/^\s*lock\s*$/{N;s/\n/ /}')
wrong=0
count=0
while read -r mark expected; do
    found=missing
    if grep -qE "[\$]$mark\\b|\\b$mark\\(" <<<"$code"; then found=plain; fi
    if grep -qE "lock.*[\$]$mark\\b" <<<"$code"; then found=locked; fi
    echo "$mark is $found, and must be $expected"
    [[ $found == "$expected" ]] || wrong=1
    count=$((count + 1))
done < <(sed -nE 's|.*Add<\w+, ([0-9]+)>.*// (\w+)$|\1 \2|p' "$1")
((count > 0 && wrong == 0))
