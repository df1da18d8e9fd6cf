# Prints the figures that Rows.awk has read as Markdown tables: first the cases in the file $HEADLINES, under
# the titles that it gives them, then the others of each device. A miss is bold.

function escaped(text) {
    gsub(/[][\\`*_<>|&~$]/, "\\\\&", text)
    return text
}

function duration(microseconds) {
    if (microseconds >= 999500)
        return sprintf("%.3g s", microseconds / 1e6)
    return microseconds >= 999.5 ? sprintf("%.3g ms", microseconds / 1e3) : sprintf("%.3g µs", microseconds)
}

function printRow(name, title, n,    c, key, first, targets, figures) {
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
    print "| " escaped(title) " | " duration(byHand[first]) " | " targets " |" figures
}

function printHead(title, n,    c, head, rule) {
    head = "\n| " title " | By hand | Target |"; rule = "|---|--:|--:|"
    for (c = 1; c <= n; ++c) {
        head = head " " label[used[c]] " |"; rule = rule "--:|"
    }
    print head "\n" rule
}

END {
    n = compilersOf("CPU", used)
    while ((getline < ENVIRON["HEADLINES"]) > 0)
        if (("CPU", $1) in listed) {
            if (!headlines++)
                printHead("On two CPU cores", n)
            printRow($1, $2, n)
            isHeadline["CPU", $1] = 1
        }
    if (headlines)
        print "\n## All other cases"
    for (d = 1; d <= deviceCount; ++d) {
        if (!(n = compilersOf(devices[d], used)))
            continue
        printHead(devices[d] " case", n)
        for (r = 1; r <= caseCount[devices[d]]; ++r)
            if (!((devices[d], cases[devices[d], r]) in isHeadline))
                printRow(cases[devices[d], r], cases[devices[d], r], n)
    }
    print ""
}
