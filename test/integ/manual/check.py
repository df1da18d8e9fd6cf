#!/usr/bin/env python3
"""check.py ROOT reports, for ROOT/README.md and ROOT/docs,

- each C++ or CMake block that does not stand in one source, apart from indentation and blank lines;
- each declaration that stands in no header: in docs/api, a block marked c++ holds them, between blank lines;
- each block of an unknown language, which would escape those tests;
- each header directly in include/alpaka that has no page in docs/api;
- each relative link whose file or heading does not exist.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

Line = tuple[int, str]
DECORATION = re.compile(r"\[\[[^]]*\]\]|ALPAKA_(FN_[A-Z_]+|NO_HOST_ACC_WARNING|PROCESS_WIDE|[A-Z_]+_VECTORIZATION)|\s+")


def lines_of(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def bare(lines: Iterable[str]) -> str:
    """Code as it is compared."""
    return "\n" + "".join(line.strip() + "\n" for line in lines if line.strip())


def squeezed(lines: Iterable[str]) -> str:
    """Declarations as they are compared. A directive only parts its neighbours."""
    return "".join(";" if line.startswith("#") else DECORATION.sub("", line.partition("//")[0]) for line in lines)


def anchor_of(heading: str) -> str:
    return re.sub(r"[^a-z0-9 _-]", "", heading.lstrip("#").strip().lower()).replace(" ", "-")


class Manual:
    def __init__(self) -> None:
        folders = [Path(name) for name in ("benchmark", "example", "test")]
        self.sources = {
            language: [bare(lines_of(path)) for folder in folders for path in folder.rglob(pattern)]
            for language, pattern in (("cpp", "*.[ch]pp"), ("cmake", "CMakeLists.txt"))
        }
        headers = (path for path in Path("include/alpaka").rglob("*") if path.is_file())
        self.headers = "".join(";" + squeezed(lines_of(path)) for path in headers)
        self.headings: set[str] = set()
        self.links: list[tuple[str, str]] = []
        self.counts: Counter[str] = Counter()

    def declares(self, wanted: str) -> bool:
        """Whether it stands whole: not as the end of a longer declaration, and up to its body, bases or semicolon."""
        found = re.finditer(re.escape(wanted) + "(?=[;{:])", self.headers)
        return any(self.headers[match.start() - 1] in ";{}):" for match in found)

    def check_declarations(self, page: Path, block: list[Line]) -> Iterator[str]:
        for _, group in groupby(block, lambda line: not line[1].strip()):
            numbers, texts = zip(*group)
            if wanted := squeezed(texts).removesuffix(";"):
                self.counts["declarations"] += 1
                if not self.declares(wanted):
                    yield f"{page}:{numbers[0]}: this declaration stands in no header under include/alpaka"

    def check_block(self, page: Path, opened: int, language: str, block: list[Line]) -> Iterator[str]:
        if language == "c++" and page.parent == Path("docs/api"):
            yield from self.check_declarations(page, block)
        elif language in self.sources:
            self.counts["quotes"] += 1
            quote = bare(text for _, text in block)
            if not any(quote in source for source in self.sources[language]):
                yield f"{page}:{opened}: this block stands in no source under benchmark, example or test"
        elif language not in ("sh", "text"):
            yield f"{page}:{opened}: mark this block as cpp, cmake, sh or text, or in docs/api as c++"

    def note_prose(self, page: Path, number: int, text: str) -> None:
        if re.match("#+ ", text):
            self.headings.add(f"{page}#{anchor_of(text)}")
        for link in re.findall(r"\]\((?![a-z]+:)([^)]+)\)", re.sub("`[^`]*`", "", text)):
            target = f"{page}{link}" if link.startswith("#") else os.path.normpath(page.parent / link)
            self.links.append((f"{page}:{number}", target))

    def check_page(self, page: Path) -> Iterator[str]:
        lines = enumerate(lines_of(page), 1)
        for number, text in lines:
            if not text.lstrip().startswith("```"):
                self.note_prose(page, number, text)
                continue
            block: list[Line] = []
            for line in lines:
                if line[1].lstrip().startswith("```"):
                    yield from self.check_block(page, number, text.strip("` "), block)
                    break
                block.append(line)
            else:
                yield f"{page}:{number}: this block has no end"

    def faults(self) -> Iterator[str]:
        for page in [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]:
            yield from self.check_page(page)
        self.counts["links"] = len(self.links)
        for place, target in self.links:
            if not (target in self.headings if "#" in target else Path(target).exists()):
                yield f"{place}: there is no {target}"
        for header in Path("include/alpaka").glob("*.hpp"):
            if not (page := Path(f"docs/api/{header.stem}.md")).exists():
                yield f"{header}: this header has no page {page}"
        for kind in "quotes", "declarations", "links":
            if not self.counts[kind]:
                yield f"the manual has no {kind}"


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    manual = Manual()
    faults = list(manual.faults())
    print(*faults, ", ".join(f"{count} {kind}" for kind, count in manual.counts.items()), sep="\n")
    sys.exit(1 if faults else 0)
