# shellcheck shell=bash
# Sourced by a test of a whole program: it then runs in an empty folder, which goes when it ends.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
