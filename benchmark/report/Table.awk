# Prints the figures that Rows.awk has read as one Markdown table for each device. A miss is bold.

function escaped(text) {
    gsub(/[][\\`*_<>|&~$]/, "\\\\&", text)
    return text
}

function duration(microseconds) {
    if (microseconds >= 999500)
        return sprintf("%.3g s", microseconds / 1e6)
    return microseconds >= 999.5 ? sprintf("%.3g ms", microseconds / 1e3) : sprintf("%.3g µs", microseconds)
}

function printRow(name, n,    c, key, first, targets, figures) {
    for (c = 1; c <= n; ++c) {
        key = used[c] SUBSEP name
        if (!(key in ratio)) {
            figures = figures " |"
            continue
        }
        if (first == "")
            targets = target[first = key] + 0
        else if (target[key] != target[first])
            targets = targets ", " label[used[c]] " " (target[key] + 0)
        figures = figures (missed[key] ? " **" ratio[key] "** |" : " " ratio[key] " |")
    }
    print "| " escaped(name) " | " duration(byHand[first]) " | " targets " |" figures
}

END {
    for (d = 1; d <= deviceCount; ++d) {
        if (!(n = compilersOf(devices[d], used)))
            continue
        head = "\n| " devices[d] " case | By hand | Target |"; rule = "|---|--:|--:|"
        for (c = 1; c <= n; ++c) {
            head = head " " label[used[c]] " |"; rule = rule "--:|"
        }
        print head "\n" rule
        for (r = 1; r <= caseCount[devices[d]]; ++r)
            printRow(cases[devices[d], r], n)
    }
    print ""
}
