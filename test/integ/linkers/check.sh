#!/usr/bin/env bash
# check.sh COMPILER LINKER: a program and a plugin that this linker has made share their process-wide state.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
command -v "ld.$2" >/dev/null || exit 77
# shellcheck source=example/common/testing.sh
source "$here/../../../example/common/testing.sh"

"$1" -std=c++20 -fPIC -fvisibility=hidden "-I$here/../../../include" -c "$here/Module.cpp" -o module.o
for options in --build-id --build-id=md5,--gc-sections --build-id=none; do
    "$1" "-fuse-ld=$2" "-Wl,$options" -shared module.o -ldl -o plugin.so
    "$1" "-fuse-ld=$2" "-Wl,$options" module.o -ldl -o program
    ./program || fail "with $2 and $options, the plugin has a state of its own"
done
