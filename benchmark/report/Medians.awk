# Turns the output of several runs of script/bench into one line for each compiler and case: that of the run with the
# median ratio, or the slower of the middle two. Compilers that were not run keep their lines from the file $OLD.

function fail(message) {
    print "report: " message > "/dev/stderr"
    failed = 1
    exit 1
}

# Of two equal printed ratios, the one that missed its target was the larger.
function slower(a, b) {
    return ratio[a] + 0 > ratio[b] + 0 || (ratio[a] == ratio[b] && verdict[a] == "MISSED")
}

{ sub(/\r$/, "") }
/^====/ { compiler = $2 }
/WRONG RESULT$/ { fail("a case computed the wrong result: " $0) }

/[^ ] +[0-9.]+ +[0-9.]+ +[0-9.]+ +[0-9.]+ +(met|MISSED)$/ {
    if (compiler !~ /^(gcc|gcc-current|clang|clang-19|cuda)$/)
        fail("no line such as '==== gcc' names the compiler of: " $0)
    ratio[NR] = $(NF - 2); target[NR] = $(NF - 1); verdict[NR] = $NF; times[NR] = $(NF - 4) "\t" $(NF - 3)
    sub(/ +[0-9.]+ +[0-9.]+ +[0-9.]+ +[0-9.]+ +[A-Za-z]+$/, "")
    gsub(/\t/, " ")
    key = compiler "\t" $0
    if (!(key in runs))
        keys[++keyCount] = key
    for (i = ++runs[key]; i > 1 && slower(sorted[key, i - 1], NR); --i)
        sorted[key, i] = sorted[key, i - 1]
    sorted[key, i] = NR
    measured[compiler] = 1
    next
}
/ (met|MISSED)$/ { fail("this row's figures are not numbers: " $0) }

END {
    if (failed)
        exit 1
    if (!keyCount)
        fail("the input has no timed case")
    OFS = "\t"
    print "compiler", "case", "ratio", "target", "verdict", "lowest", "highest", "runs", "library/us", "by hand/us"
    for (k = 1; k <= keyCount; ++k) {
        key = keys[k]; n = runs[key]; run = sorted[key, int(n / 2) + 1]
        print key, ratio[run], target[run], verdict[run], ratio[sorted[key, 1]], ratio[sorted[key, n]], n, times[run]
    }
    while ((getline < ENVIRON["OLD"]) > 0)
        if ($1 != "compiler" && !($1 in measured))
            print
}
