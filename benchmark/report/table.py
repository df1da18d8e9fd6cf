"""The headline figures as Markdown tables, in which a miss is bold."""

import re

from figures import LABELS, Device

HEADINGS = {"CPU": "On two CPU cores", "GPU": "On a GPU"}


def duration(microseconds: float) -> str:
    for unit, size in ("s", 1e6), ("ms", 1e3):
        if microseconds >= 0.9995 * size:
            return f"{microseconds / size:.3g} {unit}"
    return f"{microseconds:.3g} µs"


def row(device: Device, case: str, title: str) -> str:
    figures = device.cases[case]
    first, *others = (figures[compiler] for compiler in device.compilers if compiler in figures)
    targets = [f"{float(first.target):g}"]
    targets += [f"{LABELS[other.compiler]} {float(other.target):g}" for other in others if other.target != first.target]
    cells = [re.sub(r"[][\\`*_<>|&~$]", r"\\\g<0>", title), duration(float(first.by_hand)), ", ".join(targets)]
    for figure in map(figures.get, device.compilers):
        cells.append("" if figure is None else f"**{figure.ratio}**" if figure.missed else figure.ratio)
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def table(device: Device, headlines: dict[str, str]) -> list[str]:
    """The cases that `headlines` gives titles, and then how many of all cases meet their targets."""
    columns = [HEADINGS[device.name], "By hand", "Target", *(LABELS[compiler] for compiler in device.compilers)]
    lines = ["", f"| {' | '.join(columns)} |", "|---|" + "--:|" * (len(columns) - 1)]
    lines += [row(device, case, title) for case, title in headlines.items() if case in device.cases]
    counts = []
    for compiler in device.compilers:
        met = [not figures[compiler].missed for figures in device.cases.values() if compiler in figures]
        counts.append(f"{sum(met)} of {len(met)}")
    return [*lines, f"| Targets met in all cases | | | {' | '.join(counts)} |"]


def tables(devices: list[Device], headlines: dict[str, str]) -> str:
    return "\n".join(line for device in devices for line in table(device, headlines)) + "\n\n"
