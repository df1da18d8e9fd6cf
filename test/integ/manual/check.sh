#!/usr/bin/env bash
# check.sh ROOT: the code and the links of ROOT/README.md and ROOT/docs are in order. Check.awk says what that means.
set -euo pipefail
checker=$(realpath "$(dirname "$0")/Check.awk")
cd "$1"
mapfile -t sources < <(find benchmark example test -name '*.[ch]pp' -o -name CMakeLists.txt)
mapfile -t headers < <(find include/alpaka -type f)
find . -mindepth 1 \( -name .git -o -name .deps -o -name build \) -prune -o -printf '%P\n' |
    LC_ALL=C awk -f "$checker" kind=paths - kind=source "${sources[@]}" kind=header "${headers[@]}" \
        kind=page README.md docs/*.md docs/api/*.md
