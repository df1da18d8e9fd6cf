# Reads what Medians.awk writes, for Chart.awk and Table.awk. Cases are grouped by device, since a GPU has its own.

BEGIN {
    FS = "\t"
    deviceCount = split("CPU\tGPU", devices)
    compilerCount = split("gcc\tgcc-current\tclang\tclang-19\tcuda", compilers)
    label["gcc"] = "g++"; label["clang"] = "clang"; label["cuda"] = "nvcc"
    label["gcc-current"] = "new g++"; label["clang-19"] = "clang 19"
    for (c = 1; c <= compilerCount; ++c)
        deviceOf[compilers[c]] = compilers[c] == "cuda" ? "GPU" : "CPU"
}

NR > 1 {
    device = deviceOf[$1]
    if (!((device, $2) in listed))
        cases[device, listed[device, $2] = ++caseCount[device]] = $2
    key = $1 SUBSEP $2
    ratio[key] = $3; target[key] = $4; missed[key] = $5 == "MISSED"; lowest[key] = $6; highest[key] = $7
    byHand[key] = $10
    ++total[$1]
    misses[$1] += missed[key]
}

# Fills `list` with the compilers that have figures for the device, and returns their number.
function compilersOf(device, list,    c, n) {
    for (c = 1; c <= compilerCount; ++c)
        if (deviceOf[compilers[c]] == device && compilers[c] in total)
            list[++n] = compilers[c]
    return n + 0
}
