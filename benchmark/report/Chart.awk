# Draws the figures that Rows.awk has read as SVG. It paints its own background, so it reads the same on a dark page.

BEGIN {
    width = 1000; left = 280; perUnit = 240; largest = 2; rowHeight = 19
    colour["gcc"] = "#0072b2"; colour["clang"] = "#e69f00"; colour["cuda"] = "#009e73"; red = "#c00000"
    colour["gcc-current"] = "#56b4e9"; colour["clang-19"] = "#cc79a7"
}

function escaped(words) {
    gsub(/&/, "\\&amp;", words); gsub(/</, "\\&lt;", words); gsub(/>/, "\\&gt;", words)
    return words
}

function xOf(value) { return left + perUnit * (value + 0 < largest ? value : largest) }
function draw(element) { body = body element "\n" }
function text(x, y, words, style) { draw("<text x='" x "' y='" y "'" style ">" escaped(words) "</text>") }
function box(x, y, w, h, fill) { draw("<rect x='" x "' y='" y "' width='" w "' height='" h "' fill='" fill "'/>") }

function drawScale(y,    value) {
    for (value = 0; value <= largest; value += 0.25)
        text(xOf(value), y, value, " text-anchor='middle'")
}

# One case: a bar for each compiler, and its figures at the right.
function drawCase(name, y, n,    c, key, lane, top, anyMissed, farTarget) {
    lane = (rowHeight - 4) / n
    for (c = 1; c <= n; ++c) {
        key = used[c] SUBSEP name
        if (!(key in ratio))
            continue
        top = y + 2 + (c - 1) * lane
        box(left, top, xOf(ratio[key]) - left, lane - 1, colour[used[c]])
        if (missed[key])
            box(xOf(target[key]), top, xOf(ratio[key]) - xOf(target[key]), lane - 1, red)
        box(xOf(lowest[key]), top + lane / 2 - 1, xOf(highest[key]) - xOf(lowest[key]), 1, "#444")
        if (target[key] + 0 <= largest)
            box(xOf(target[key]) - 1, top - 0.5, 2, lane, "#000")
        else
            farTarget = target[key] + 0
        text(xOf(largest) + 58 * c, y + 12, ratio[key], " text-anchor='end'" (missed[key] ? alarm : ""))
        anyMissed += missed[key]
    }
    if (farTarget) {
        box(xOf(largest) - 72, y + 1, 64, rowHeight - 2, "#fff")
        text(xOf(largest) - 40, y + 12, "target " farTarget, " text-anchor='middle'")
    }
    text(left - 8, y + 12, name, " text-anchor='end'" (anyMissed ? alarm : ""))
}

# Returns the y below what it drew.
function drawDevice(device, y,    n, c, r, value, height) {
    if (!(n = compilersOf(device, used)))
        return y
    text(16, y, device, " font-size='14' font-weight='bold'")
    for (c = 1; c <= n; ++c) {
        box(left + 230 * (c - 1), y - 9, 20, 10, colour[used[c]])
        text(left + 230 * (c - 1) + 26, y,
            label[used[c]] ": " total[used[c]] - misses[used[c]] " of " total[used[c]] " targets met")
        text(xOf(largest) + 58 * c, y + 22, label[used[c]], " text-anchor='end'")
    }
    drawScale(y + 22)
    y += 28
    height = caseCount[device] * rowHeight
    for (r = 0; r < caseCount[device]; r += 2)
        box(8, y + r * rowHeight, width - 16, rowHeight, "#f3f3f3")
    for (value = 0; value <= largest; value += 0.25)
        box(xOf(value) - 0.5, y, 1, height, value == 1 ? "#777" : "#d8d8d8")
    for (r = 1; r <= caseCount[device]; ++r)
        drawCase(cases[device, r], y + (r - 1) * rowHeight, n)
    drawScale(y + height + 14)
    return y + height + 44
}

END {
    alarm = " fill='" red "' font-weight='bold'"
    title = "The library's time divided by that of hand-written code; shorter is better"
    text(16, 26, title, " font-size='16' font-weight='bold'")
    text(16, 46, "Bar: the median run, cut off at " largest ". Thin line: the range of all runs. " \
        "Black mark: the target. Red: a miss, and by how much.")
    y = 76
    for (d = 1; d <= deviceCount; ++d)
        y = drawDevice(devices[d], y)
    y -= 20
    print "<svg xmlns='http://www.w3.org/2000/svg' width='" width "' height='" y "' viewBox='0 0 " width " " y "'" \
        " font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#222'>"
    print "<title>" title "</title>\n<rect width='100%' height='100%' rx='6' fill='#fff'/>\n" body "</svg>"
}
