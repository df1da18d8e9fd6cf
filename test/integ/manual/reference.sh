#!/usr/bin/env bash
# script/docs passes a small correct library, and names each kind of fault that is then added to it. This needs Doxygen,
# so `script/check docs` runs it, and CTest does not.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"
cp -r --parents script cmake/package docs/Doxyfile "$work"
cd "$work"
export ALPAKA_BUILD_DIR=$work/build
mkdir -p include/alpaka
touch docs/FrontPage.dox
echo 'Link alpaka::alpaka or alpaka::serial, and call alpaka::start.' >README.md
cat >include/alpaka/Correct.hpp <<'END'
//! The library.
namespace alpaka
{
    namespace detail
    {
        void hidden();
    }
}

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Starts the work.
    void start();
    void start(int overload);
}
END
script/docs

# refuses FILE TEXT MESSAGE
refuses() {
    echo "$2" >"$1"
    if script/docs >output 2>&1 || ! grep -F "$3" output; then
        echo "FAILED to report '$3' for: $2"
        cat output
        exit 1
    fi
    rm "$1"
}
header=include/alpaka/Faulty.hpp
refuses $header 'namespace alpaka { void stop(); }' "$header:1: alpaka::stop has no comment"
refuses $header 'namespace alpaka { /** A box. */ struct Box { int side; }; }' 'alpaka::Box::side has no comment'
refuses docs/page.md 'Call alpaka::gone.' 'alpaka::gone is not in the reference'
