#!/usr/bin/env python3
"""reference.py XML checks Doxygen's output in that folder, from the project's root. It reports

- each public name without a comment. Overloads and specialisations share one, and so do a class and its constructors
  and operators. A macro is public if the manual or an example names it.
- each `alpaka::name` of the manual and the examples that is not in the reference, as when Doxygen misreads a header.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, parse


def has_comment(declaration: Element) -> bool:
    parts = declaration.findall("briefdescription") + declaration.findall("detaileddescription")
    return any(text.strip() for part in parts for text in part.itertext())


def place_of(declaration: Element) -> str:
    location = declaration.find("location")
    return "" if location is None else f"include/{location.get('file')}:{location.get('line')}"


def declarations(compound: Element, macros: set[str]) -> Iterator[tuple[str, Element]]:
    """The public names that a file, namespace, class or concept declares."""
    kind, spelt = compound.get("kind"), compound.findtext("compoundname", "")
    scope = re.sub(r"<.*", "", spelt)
    if kind == "file":
        defines = compound.iterfind("sectiondef/memberdef[@kind='define']")
        yield from ((name, define) for define in defines if (name := define.findtext("name", "")) in macros)
    elif kind != "dir" and scope.split("::")[0] == "alpaka" and compound.get("prot", "public") == "public":
        yield scope, compound
        # A specialisation's members are those that its template describes.
        for member in compound.iterfind("sectiondef/memberdef[@prot='public']") if scope == spelt else ():
            name = re.sub(r"<.*", "", member.findtext("name", ""))
            if member.get("kind") != "friend" and not re.match(rf"operator\b|~?{scope.split('::')[-1]}$|@", name):
                yield f"{scope}::{name}", member


def faults(folder: Path) -> Iterator[str]:
    pages = [Path("README.md"), *Path("docs").glob("*.md"), *Path("example").rglob("*.[ch]pp")]
    used = "".join(page.read_text("utf-8") for page in pages)
    macros = set(re.findall(r"\bALPAKA_\w+", used))
    names: defaultdict[str, list[Element]] = defaultdict(list)
    for path in sorted(folder.glob("*.xml")):
        for compound in parse(path).iterfind("compounddef"):
            for name, declaration in declarations(compound, macros):
                names[name].append(declaration)
    for name, declared in names.items():
        if not any(map(has_comment, declared)):
            yield f"{place_of(declared[0])}: {name} has no comment"
    # Doxygen omits the using-declarations from these two namespaces, and CMake's targets are spelt like names.
    known = {re.sub("::(origin|unit)::", "::", name) for name in names}
    backends = re.findall(r"set\(_alpaka_ALL_BACKENDS (.*) CACHE", Path("cmake/package/Backends.cmake").read_text())
    known |= {f"alpaka::{name}" for name in ["alpaka", *backends[0].split()]}
    for name in sorted(set(re.findall(r"(?<![\w.])alpaka(?:::\w+)+", used))):
        parts = name.split("::")
        # What follows a class or an alias is a member, which may be a base's.
        in_namespace = names.get("::".join(parts[:-1]), [Element("")])[0].get("kind") == "namespace"
        if in_namespace and name not in names and name not in known:
            yield f"{name} is not in the reference"


if __name__ == "__main__":
    found = sorted(faults(Path(sys.argv[1])))
    print(*found, sep="\n", end="\n" if found else "Each public name has a comment.\n")
    sys.exit(1 if found else 0)
