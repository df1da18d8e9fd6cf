#!/usr/bin/env python3
"""check.py ROOT reports, for ROOT/README.md and ROOT/docs,

- each C++ or CMake block that does not stand in one source, apart from indentation and blank lines;
- each block of an unknown language, which would escape that test;
- each relative link whose file or heading does not exist.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path


def lines_of(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def bare(lines: Iterable[str]) -> str:
    """Code as it is compared."""
    return "\n" + "".join(line.strip() + "\n" for line in lines if line.strip())


def anchor_of(heading: str) -> str:
    return re.sub(r"[^a-z0-9 _-]", "", heading.lstrip("#").strip().lower()).replace(" ", "-")


class Manual:
    def __init__(self) -> None:
        folders = [Path(name) for name in ("benchmark", "example", "test")]
        self.sources = {
            language: [bare(lines_of(path)) for folder in folders for path in folder.rglob(pattern)]
            for language, pattern in (("cpp", "*.[ch]pp"), ("cmake", "CMakeLists.txt"))
        }
        self.headings: set[str] = set()
        self.links: list[tuple[str, str]] = []
        self.counts: Counter[str] = Counter()

    def check_block(self, page: Path, opened: int, language: str, block: list[str]) -> Iterator[str]:
        if language in self.sources:
            self.counts["quotes"] += 1
            quote = bare(block)
            if not any(quote in source for source in self.sources[language]):
                yield f"{page}:{opened}: this block stands in no source under benchmark, example or test"
        elif language not in ("sh", "text"):
            yield f"{page}:{opened}: mark this block as cpp, cmake, sh or text"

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
            block: list[str] = []
            for _, line in lines:
                if line.lstrip().startswith("```"):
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
        for kind in "quotes", "links":
            if not self.counts[kind]:
                yield f"the manual has no {kind}"


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    manual = Manual()
    faults = list(manual.faults())
    print(*faults, ", ".join(f"{count} {kind}" for kind, count in manual.counts.items()), sep="\n")
    sys.exit(1 if faults else 0)
