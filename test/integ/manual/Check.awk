# Reads the project's paths, then its compiled sources, then its headers, then the manual's pages, and reports
#   - each C++ or CMake block that does not stand in one source, apart from indentation and blank lines;
#   - each declaration that stands in no header: in docs/api, a block marked c++ holds them, between blank lines;
#   - each block of an unknown language, which would escape those tests;
#   - each header directly in include/alpaka that has no page in docs/api;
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

# A line of a header or a declaration as it is compared. A directive only parts its neighbours.
function squeezed(line) {
    sub(/\/\/.*/, "", line)
    sub(/^#.*/, ";", line)
    gsub(/\[\[[^]]*\]\]|ALPAKA_(FN_[A-Z_]+|NO_HOST_ACC_WARNING|PROCESS_WIDE|[A-Z_]+_VECTORIZATION)|[ \t]+/, "", line)
    return line
}

# Whether it stands in the text whole: not as the end of a longer declaration, and up to its body, bases or semicolon.
function declares(text, wanted,    at) {
    for (; (at = index(text, wanted)); text = substr(text, at + 1))
        if ((at == 1 || index(";{}):", substr(text, at - 1, 1))) && substr(text, at + length(wanted), 1) ~ /[;{:]/)
            return 1
    return 0
}

function checkDeclaration(    wanted, file) {
    wanted = declaration; declaration = ""
    sub(/;$/, "", wanted)
    if (wanted == "")
        return
    ++declarations
    for (file in header)
        if (index(header[file], wanted) && declares(header[file], wanted))
            return
    complain(declared, "this declaration stands in no header under include/alpaka")
}

function holdsDeclarations() {
    return language == "c++" && FILENAME ~ /^docs\/api\//
}

function checkBlock(    file) {
    if (language == "sh" || language == "text")
        return
    if (holdsDeclarations())
        return checkDeclaration()
    if (language != "cpp" && language != "cmake")
        return complain(opened, "mark this block as cpp, cmake, sh or text, or in docs/api as c++")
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
kind == "header" { header[FILENAME] = header[FILENAME] squeezed($0); next }

FNR == 1 && opened != "" { complain(opened, "this block has no end"); opened = "" }
/^ *```/ {
    if (opened == "") {
        opened = FILENAME ":" FNR; language = $0; block = declaration = ""
        gsub(/[ `]/, "", language)
    } else {
        checkBlock(); opened = ""
    }
    next
}
opened != "" && holdsDeclarations() {
    if (declaration == "")
        declared = FILENAME ":" FNR
    declaration = declaration squeezed($0)
    if (NF == 0)
        checkDeclaration()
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
    for (file in header) {
        page = file
        if (sub(/^include\/alpaka\//, "", page) && page !~ /\// && sub(/\.hpp$/, ".md", page))
            if (!(("docs/api/" page) in exists))
                complain(file, "this header has no page docs/api/" page)
    }
    print quotes + 0 " quotes, " declarations + 0 " declarations, " linkCount + 0 " links, " faults + 0 " faults"
    exit faults || !quotes || !declarations || !linkCount
}
