"""The benchmarks' figures: read from the output of script/bench, and kept in a file of tab-separated values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# In the order of the columns.
LABELS = {"gcc": "g++", "gcc-current": "new g++", "clang": "clang", "clang-19": "clang 19", "cuda": "nvcc"}
HEADER = "compiler\tcase\tratio\ttarget\tverdict\tlowest\thighest\truns\tlibrary/us\tby hand/us"
TIMED_CASE = re.compile(r"(.*\S)" + 4 * r" +(\d+(?:\.\d+)?)" + " +(met|MISSED)")


class BadInput(Exception):
    pass


class Figure(NamedTuple):
    """One case with one compiler. The numbers stay as the benchmark printed them."""

    compiler: str
    case: str
    ratio: str
    target: str
    verdict: str
    lowest: str
    highest: str
    runs: str
    library: str
    by_hand: str

    @property
    def missed(self) -> bool:
        return self.verdict == "MISSED"


class Device(NamedTuple):
    """The figures of the CPU or the GPU, by case and then by compiler."""

    name: str
    compilers: list[str]
    cases: dict[str, dict[str, Figure]]


def single_runs(output: str) -> Iterator[Figure]:
    compiler = ""
    for line in output.splitlines():
        if line.startswith("===="):
            compiler = line.removeprefix("====").strip()
        elif line.endswith("WRONG RESULT"):
            raise BadInput(f"a case computed the wrong result: {line}")
        elif timed := TIMED_CASE.fullmatch(line.rstrip()):
            if compiler not in LABELS:
                raise BadInput(f"no line such as '==== gcc' names the compiler of: {line}")
            case, library, by_hand, ratio, target, verdict = timed.groups()
            yield Figure(compiler, case.replace("\t", " "), ratio, target, verdict, ratio, ratio, "1", library, by_hand)
        elif line.endswith((" met", " MISSED")):
            raise BadInput(f"this row's figures are not numbers: {line}")


def medians(outputs: Iterable[str]) -> list[Figure]:
    """For each compiler and case, the run with the median ratio, or the slower of the middle two."""
    runs_of = defaultdict(list)
    for output in outputs:
        for run in single_runs(output):
            runs_of[run.compiler, run.case].append(run)
    if not runs_of:
        raise BadInput("the input has no timed case")
    figures = []
    for runs in runs_of.values():
        # Of two equal printed ratios, the one that missed its target was the larger.
        runs.sort(key=lambda run: (float(run.ratio), run.missed))
        figures.append(runs[len(runs) // 2]._replace(lowest=runs[0].ratio, highest=runs[-1].ratio, runs=str(len(runs))))
    return figures


def from_tsv(text: str) -> list[Figure]:
    rows = [line.split("\t") for line in text.splitlines()[1:] if line]
    for row in rows:
        if len(row) != len(Figure._fields) or row[0] not in LABELS:
            raise BadInput(f"this is no row of stored figures: {' '.join(row)}")
    return [Figure(*row) for row in rows]


def to_tsv(figures: Iterable[Figure]) -> str:
    return "".join(line + "\n" for line in [HEADER, *map("\t".join, figures)])


def by_device(figures: list[Figure]) -> list[Device]:
    """Leaves out a device without figures."""
    devices = []
    for name in "CPU", "GPU":
        own = [figure for figure in figures if (figure.compiler == "cuda") == (name == "GPU")]
        cases: dict[str, dict[str, Figure]] = {}
        for figure in own:
            cases.setdefault(figure.case, {})[figure.compiler] = figure
        if own:
            devices.append(Device(name, [each for each in LABELS if any(f.compiler == each for f in own)], cases))
    return devices
