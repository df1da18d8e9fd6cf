#!/usr/bin/env bash
# program.sh CAVITY: runs the cavity program under mpirun as a user would, in an empty folder.
set -euo pipefail
program=$1 mpirun=$(cd "$(dirname "$0")/../../../script" && pwd)/mpirun
export OMPI_MCA_odls_base_sigkill_timeout=0 # Or a job that fails takes two seconds to end.
# shellcheck source=example/common/testing.sh
source "$(dirname "$0")/../../../example/common/testing.sh"

# refuses MESSAGE MPIRUN-ARGUMENT...: the job ends by itself with the status 1, and says MESSAGE once.
refuses() {
    local status=0 output
    output=$(timeout 60 "$mpirun" "${@:2}" 2>&1) || status=$?
    [[ $status == 1 && $(grep -cF -- "$1" <<<"$output") == 1 ]] || fail "'${*:2}' gave $status and: $output"
}

options=(--backend serial --re 10 --n 11)
"$program" "${options[@]}" --profile alone.csv --picture alone.png >alone.txt
"$mpirun" -n 3 "$program" "${options[@]}" --profile ranks.csv --picture ranks.png >ranks.txt
cmp alone.csv ranks.csv
cmp alone.png ranks.png
cmp <(sed 's/ steps.*//' alone.txt) <(sed 's/ steps.*//' ranks.txt)

refuses "--n takes a whole number" -n 2 "$program" --n 1
refuses "cannot write 'missing/line.csv'" -n 2 "$program" --profile missing/line.csv
refuses "needs --n 41 or more" -n 2 "$program" --backend serial --re 400 --n 16
refuses "not steady after 25 steps" -n 2 "$program" --backend serial --n 16 --max-steps 25

# One rank has no memory for its band, while the other waits for it.
options=(--backend serial --n 4096)
refuses "rank 1: alpaka: cannot allocate" -n 1 "$program" "${options[@]}" : \
    -n 1 bash -c 'ulimit -d 200000 && exec "$@"' - "$program" "${options[@]}"
