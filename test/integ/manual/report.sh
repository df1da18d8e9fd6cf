#!/usr/bin/env bash
# report.sh ROOT: script/report keeps the median run, marks misses, escapes names, and loses nothing on bad input.
set -euo pipefail
report=$(realpath "$1/script/report")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export ALPAKA_REPORT_PAGE=$work/page.md
printf '%s\n' above '<!-- table -->' stale '<!-- end of table -->' below >page.md

printf '%s\n' '==== cuda' 'copy 1.00 2.00 0.50 1.02  met' >gpu
printf '==== gcc\nif(i < n) | a&b  %s 1000.00 %s 1.05  %s\n' 10000 10.00 MISSED 900 0.90 met 2000 2.00 MISSED >cpu
"$report" --from gpu
"$report" --from cpu
for row in 'copy 1.00 2.00 nan 1.02  MISSED' 'copy WRONG RESULT' 'no row at all'; do
    printf '%s\n' '==== cuda' "$row" >bad
    if "$report" --from bad; then exit 1; fi
done

diff - page.md <<'END'
above
<!-- table -->

| CPU case | By hand | Target | g++ |
|---|--:|--:|--:|
| if(i \< n) \| a\&b | 1 ms | 1.05 | **2.00** |

| GPU case | By hand | Target | nvcc |
|---|--:|--:|--:|
| copy | 2 µs | 1.02 | 0.50 |

<!-- end of table -->
below
END
grep 'fill: #c00000.*>if(i &lt; n) | a&amp;b</text>' page.svg
grep -F 'g++: 0 of 1 targets met' page.svg
