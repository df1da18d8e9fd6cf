# Reads the project's paths, then its compiled sources, then the manual's pages, and reports
#   - each C++ or CMake block that does not stand in one source, apart from indentation and blank lines;
#   - each block of an unknown language, which would escape that test;
#   - each relative link whose file or heading does not exist.

function complain(place, message) {
    print place ": " message
    ++faults
}

# A line as it is compared.
function bare(line) {
    gsub(/^[ \t]+|[ \t]+$/, "", line)
    return line == "" ? "" : line "\n"
}

function checkBlock(    file) {
    if (language == "sh" || language == "text")
        return
    if (language != "cpp" && language != "cmake")
        return complain(opened, "mark this block as cpp, cmake, sh or text")
    ++quotes
    for (file in source)
        if ((file ~ /CMakeLists.txt$/) == (language == "cmake") && index("\n" source[file], "\n" block))
            return
    complain(opened, "this block stands in no source under benchmark, example or test")
}

function anchorOf(heading) {
    sub(/^#+ +/, "", heading)
    heading = tolower(heading)
    gsub(/[^a-z0-9 _-]/, "", heading)
    gsub(/ /, "-", heading)
    return heading
}

# The link as a path from the root, with its anchor.
function resolved(link,    folder) {
    if (link ~ /^#/)
        return FILENAME link
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    while (folder != "" && sub(/^\.\.\//, "", link))
        sub(/[^\/]*\/$/, "", folder)
    sub(/\/$/, "", link)
    return folder link
}

kind == "paths" { exists[$0] = 1; next }
kind == "source" { source[FILENAME] = source[FILENAME] bare($0); next }

FNR == 1 && opened != "" { complain(opened, "this block has no end"); opened = "" }
/^ *```/ {
    if (opened == "") {
        opened = FILENAME ":" FNR; language = $0; block = ""
        gsub(/[ `]/, "", language)
    } else {
        checkBlock(); opened = ""
    }
    next
}
opened != "" { block = block bare($0); next }

/^#+ / { exists[FILENAME "#" anchorOf($0)] = 1 }
{
    gsub(/`[^`]*`/, "")
    for (rest = $0; match(rest, /\]\([^)]+\)/); rest = substr(rest, RSTART + RLENGTH))
        if ((link = substr(rest, RSTART + 2, RLENGTH - 3)) !~ /^[a-z]+:/) {
            links[++linkCount] = resolved(link); linkPlace[linkCount] = FILENAME ":" FNR
        }
}

END {
    if (opened != "")
        complain(opened, "this block has no end")
    for (i = 1; i <= linkCount; ++i)
        if (!(links[i] in exists))
            complain(linkPlace[i], "there is no " links[i])
    print quotes + 0 " quotes, " linkCount + 0 " links, " faults + 0 " faults"
    exit faults || !quotes || !linkCount
}
