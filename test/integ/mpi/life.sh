#!/usr/bin/env bash
# life.sh PROGRAM: runs the cases of Life.cpp.
set -euo pipefail
program=$1 mpirun=$(cd "$(dirname "$0")/../../../script" && pwd)/mpirun
export OMPI_MCA_odls_base_sigkill_timeout=0 # Or a job that fails takes two seconds to end.
# shellcheck source=example/common/testing.sh
source "$(dirname "$0")/../../../example/common/testing.sh"

# ends CASE STATUS MESSAGE: the job ends by itself with that status, and says MESSAGE.
ends() {
    local status=0 output
    rm -f counted
    output=$(timeout 60 "$mpirun" -n 3 "$program" "$1" 2>&1) || status=$?
    [[ $status == "$2" && $output == *"$3"* ]] || fail "'$1' gave $status and: $output"
}

for call in reduce halo send receive; do
    ends $call 1 "rank 1 has come to its end while rank"
done
ends independent 0 ""
ends finalize 0 ""
ends thread 0 "3 ranks"
ends funneled 0 "start it with MPI_THREAD_SERIALIZED"
ends overlap 0 "with MPI_THREAD_MULTIPLE"
ends multiple 0 "1 ranks"
