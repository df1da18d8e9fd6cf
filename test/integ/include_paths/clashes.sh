#!/usr/bin/env bash
# clashes.sh FOLDER...: fails if the folders could not be installed into one, on a file system that ignores case.
set -euo pipefail

paths=$(for folder; do
    find "$folder" -mindepth 1 -type f -printf '%P %p\n' -o -printf '%P folder\n'
done | sort -u)
clashes=$(cut -d' ' -f1 <<<"$paths" | tr '[:upper:]' '[:lower:]' | sort | uniq -d)
[[ -z $clashes ]] || { printf 'FAIL  these exist twice:\n%s\n' "$clashes" && exit 1; }
echo "ok    $(wc -l <<<"$paths") paths differ in more than case"
