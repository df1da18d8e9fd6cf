#!/usr/bin/env bash
# check.sh PROGRAM: runs it with each kind of ALPAKA_PROFILE, and checks the table, the trace and the messages.
set -euo pipefail
program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

run() { ALPAKA_PROFILE=$1 "$program" "${@:2}" >count 2>errors; }
has() { grep -qE "$1" errors || { echo "no line like: $1" && cat errors && exit 1; }; }
holds() { jq -e --argjson n "$n" ".traceEvents | $1" "my trace.JSON" >/dev/null || { echo "false: $1" && exit 1; }; }

run 0
[[ ! -s errors ]]
n=$(<count)

run " 1"
times='[0-9]+\.[0-9]{3} +[0-9]+\.[0-9]{3}'
has "^ +$n +$times +kernel +Increment$"
has "^ +$((6 * n)) +$times +kernel +curl$"
has "^ +$n +$times +$((4000 * n)) +memory +fill$"
has "$times +[0-9]+000 +memory +memcpy (host|device) to host$"
has '^ +1 +([2-9][0-9]|[0-9]{3,})\.[0-9]{3} .* region +halo$'
has 'kernel +"\}\],%s\\\\u000a\\u001b\[2J'
has '^peak memory of host: 1000000 bytes$'
if grep -q 'device to host' errors; then has '^peak memory of .* device 0: 4000 bytes$'; fi

run 1 reduce
has "^ +$((2 * n)) +$times +kernel +reduce$"
if grep -q fused count; then has "^ +1 +$times +kernel +fused steps$"; fi
if grep -E 'alpaka::|std::|member' errors; then echo "a row has an internal name" && exit 1; fi

yes "an older, longer file" | head -c 100000 >"my trace.JSON" || true
run "my trace.JSON"
[[ ! -s errors ]]
# shellcheck disable=SC2016 # These are jq's variables.
{
    holds 'map(select(.name == "curl" and .ph == "X" and .dur >= 0 and .ts > 0)) | length == 6 * $n'
    holds 'map(select(.name == "\"}],%s\\\n\u001b[2J \u00e9 \ufffd")) | length == $n'
    holds 'map(select(.name == "fill" and .args.bytes == 4000)) | length == $n'
    holds 'any(.name == "halo" and .dur >= 20000)'
}
iconv -f UTF-8 -t UTF-8 "my trace.JSON" >/dev/null

run missing/trace.json
has "cannot write the trace to .*/missing/trace.json: No such file"
has "kernel +curl$"

ln -s /dev/full full.json
run full.json
has "cannot write the trace to .*/full.json: No space"

run trace.txt
has "ALPAKA_PROFILE is 'trace.txt': give 1"
