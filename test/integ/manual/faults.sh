#!/usr/bin/env bash
# check.py passes a small correct manual, and names each kind of fault that is then added to it.
# shellcheck disable=SC2016 # The backticks are Markdown.
set -euo pipefail
check=$(realpath "$(dirname "$0")/check.py")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p benchmark docs example test
printf '    int a;\n\n    int b;\n    int c;\n' >example/Main.cpp
printf '# Top\n```cpp\nint a;\nint b;\n```\n[page](docs/page.md#a-c-heading)\n' >README.md
correct='## A `C++` heading\n[top](../README.md#top) [folder](../example) `f[i](x)`\n'
page=docs/page.md
printf '%b' "$correct" >"$page"
"$check" .

# reports MESSAGE
reports() {
    if "$check" . >output || ! grep -F "$1" output; then
        echo "FAILED to report '$1' for:"
        cat "$page"
        exit 1
    fi
}

# refuses TEXT MESSAGE [LINE]
refuses() {
    printf '%b' "$correct$1\n" >"$page"
    reports "$page:${3-3}: $2"
    printf '%b' "$correct" >"$page"
}
refuses '```cpp\nint d;\n```' 'this block stands in no source'
refuses '```cpp\nint a;\nint c;\n```' 'this block stands in no source'
refuses '```cpp\nnt a;\n```' 'this block stands in no source'
refuses '```cmake\nint a;\n```' 'this block stands in no source'
refuses '```\nint d;\n```' 'mark this block'
refuses '```cpp\nint a;' 'this block has no end'
refuses '[file](../example/Gone.cpp)' 'there is no example/Gone.cpp'
refuses '[heading](../README.md#bottom)' 'there is no README.md#bottom'
refuses '[here](#top)' 'there is no docs/page.md#top'
refuses '```c++\nstruct Box;\n```' 'mark this block'
