#!/usr/bin/env bash
# report.sh ROOT: script/report keeps the median run, tabulates only the headlines, marks misses, escapes names, and
# loses nothing on bad input.
set -euo pipefail
report=$(realpath "$1/script/report")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export ALPAKA_REPORT_PAGE=$work/page.md
printf '%s\n' above '<!-- table -->' stale '<!-- end of table -->' below >page.md

printf '%s\n' '==== cuda' 'triad 1.00 2.00 0.50 1.02  met' >gpu
printf '==== gcc\nif(i < n) | a&b  %s 1000.00 %s 1.05  %s\n' 10000 10.00 MISSED 900 0.90 met 2000 2.00 MISSED >cpu
printf 'launch forEach  %s 1000.00 %s 1.15  %s\n' 3000 3.00 MISSED 1200 1.20 MISSED 1000 1.00 met >>cpu
printf 'md forces  1.00 2.00 0.50 1.15  met\n' >>cpu
"$report" --from gpu
"$report" --from cpu
for row in 'copy 1.00 2.00 nan 1.02  MISSED' 'copy WRONG RESULT' 'no row at all'; do
    printf '%s\n' '==== cuda' "$row" >bad
    if "$report" --from bad; then exit 1; fi
done

diff - page.md <<'END'
above
<!-- table -->

| On two CPU cores | By hand | Target | g++ |
|---|--:|--:|--:|
| Lennard-Jones forces from neighbour lists | 2 µs | 1.15 | 0.50 |
| Starting an empty kernel | 1 ms | 1.15 | **1.20** |
| Targets met in all cases | | | 1 of 3 |

| On a GPU | By hand | Target | nvcc |
|---|--:|--:|--:|
| A stream, a = b + s c | 2 µs | 1.02 | 0.50 |
| Targets met in all cases | | | 1 of 1 |

<!-- end of table -->
below
END
grep -F $'gcc\tif(i < n) | a&b\t2.00\t1.05\tMISSED\t0.90\t10.00\t3' page.tsv
grep 'fill: #c00000.*>if(i &lt; n) | a&amp;b</text>' page.svg
grep -F 'g++: 1 of 3 targets met' page.svg
