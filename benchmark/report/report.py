#!/usr/bin/python3 -B
"""report.py PAGE [OUTPUT...] updates PAGE's table, and the data and the chart beside it. See script/report."""

import re
import sys
from pathlib import Path

from chart import chart
from figures import BadInput, by_device, from_tsv, medians, to_tsv
from table import tables


def update(page: Path, outputs: list[Path]) -> None:
    """Writes nothing unless all input is in order."""
    data = page.with_suffix(".tsv")
    figures = medians(output.read_text("utf-8-sig", "replace") for output in outputs) if outputs else []
    measured = {figure.compiler for figure in figures}
    if data.exists() or not outputs:
        figures += [old for old in from_tsv(data.read_text("utf-8-sig")) if old.compiler not in measured]
    if not figures:
        raise BadInput(f"{data} has no figures")
    devices = by_device(figures)

    lines = Path(__file__).with_name("Headlines.tsv").read_text("utf-8").splitlines()
    new = tables(devices, dict(line.split("\t") for line in lines))
    old = re.compile(r"(?<=^<!-- table -->\n).*?(?=^<!-- end of table -->$)", re.DOTALL | re.MULTILINE)
    texts = {
        data: to_tsv(figures),
        page.with_suffix(".svg"): chart(devices),
        page: old.sub(lambda _: new, page.read_text("utf-8")),
    }
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    for figure in figures:
        if figure.missed:
            print(f"missed with {figure.compiler:11} {figure.case:44} {figure.ratio:>6}, target {figure.target}")


if __name__ == "__main__":
    try:
        update(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
    except (BadInput, OSError, ValueError) as error:
        sys.exit(f"report: {error}")
