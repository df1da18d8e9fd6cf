"""The figures as Markdown tables, in which a miss is bold."""

import re

from figures import LABELS, Device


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


def table(device: Device, heading: str, titles: dict[str, str]) -> list[str]:
    columns = ["By hand", "Target", *(LABELS[compiler] for compiler in device.compilers)]
    head = ["", f"| {heading} | {' | '.join(columns)} |", "|---|" + "--:|" * len(columns)]
    return head + [row(device, case, title) for case, title in titles.items()]


def tables(devices: list[Device], headlines: dict[str, str]) -> str:
    """First the CPU's cases that `headlines` gives titles, and then the others of each device."""
    lines = []
    for device in devices:
        leading = {case: title for case, title in headlines.items() if device.name == "CPU" and case in device.cases}
        if leading:
            lines += [*table(device, "On two CPU cores", leading), "", "## All other cases"]
        lines += table(device, f"{device.name} case", {case: case for case in device.cases if case not in leading})
    return "\n".join(lines) + "\n\n"
