#!/usr/bin/env bash
# packs.sh COMPILER FLAG...: checks that the packs of Packs.cpp stay in vector registers at -O2, with the compiler's
# vectorisers switched off. It reads the code of x86-64 and of 64-bit Arm.
set -euo pipefail
here=$(dirname "$0")

# Only the file's own functions count: the library's start-up code uses the stack.
listing=$("$@" -std=c++20 -O2 -fno-tree-{,slp-}vectorize "-I$here/../../../include" -S "$here/Packs.cpp" -o - |
    awk '/^_[A-Z].*:/ { isOwn = /^_Z([0-9]|N12_GLOBAL__N)/ } isOwn')
vector=$(grep -cE '^\s(v?(add|mul|div|sqrt)p[sd]\s|f(add|mul|div|sqrt)\s+v)' <<<"$listing" || true)
if grep -E '^\s(v?(add|mul|div|sqrt|u?comi)s[sd]\s|f(add|mul|div|sqrt|cmpe?)\s+[sd])|\(%r[sb]p|\[sp' <<<"$listing"; then
    echo "FAIL  with $*, packs go lane by lane or through the stack in the lines above"
    exit 1
elif ((vector < 8)); then
    echo "FAIL  with $*, there are only $vector vector operations"
    exit 1
fi
echo "ok    with $*, packs stay in registers for $vector vector operations"
