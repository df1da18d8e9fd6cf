"""The figures as a bar chart in SVG. It has a background, so it reads the same on a dark page."""

import io

import matplotlib
import matplotlib.figure
from matplotlib.axes import Axes

from figures import LABELS, Device

COLOURS = {"gcc": "#0072b2", "gcc-current": "#56b4e9", "clang": "#e69f00", "clang-19": "#cc79a7", "cuda": "#009e73"}
RED = "#c00000"
LARGEST = 2.0
ROW_INCHES = 0.2
# Text stays text, also with a dollar sign, and the same figures give the same file.
STYLE = {"svg.fonttype": "none", "text.parse_math": False, "svg.hashsalt": "figures"}
FONT = {"font.sans-serif": ["DejaVu Sans"], "font.size": 8}
TITLE = "The library's time divided by that of hand-written code; shorter is better"
KEY = (
    f"Bar: the median run, cut off at {LARGEST:g}. Thin line: the range of all runs. Black mark: the target. "
    "Red: a miss."
)


def draw_compiler(axes: Axes, device: Device, compiler: str) -> None:
    column, height = device.compilers.index(compiler), 0.8 / len(device.compilers)
    rows = [(row, figures[compiler]) for row, figures in enumerate(device.cases.values()) if compiler in figures]
    middles = [row - 0.4 + (column + 0.5) * height for row, _ in rows]
    figures = [figure for _, figure in rows]
    label = f"{LABELS[compiler]}: {sum(not figure.missed for figure in figures)} of {len(figures)} targets met"
    axes.barh(middles, [float(figure.ratio) for figure in figures], height, color=COLOURS[compiler], label=label)
    axes.hlines(middles, [float(f.lowest) for f in figures], [float(f.highest) for f in figures], "#444", lw=0.5)
    tops, bottoms = [y - height / 2 for y in middles], [y + height / 2 for y in middles]
    axes.vlines([float(figure.target) for figure in figures], tops, bottoms, "black")
    x = LARGEST + 0.24 * (column + 1)
    axes.text(x, -1, LABELS[compiler], ha="right")
    for row, figure in rows:
        axes.text(x, row, figure.ratio, ha="right", va="center", color=RED if figure.missed else "black")


def draw_device(axes: Axes, device: Device) -> None:
    for compiler in device.compilers:
        draw_compiler(axes, device, compiler)
    axes.set_yticks(range(len(device.cases)), device.cases)
    for row, (label, figures) in enumerate(zip(axes.get_yticklabels(), device.cases.values())):
        if any(figure.missed for figure in figures.values()):
            label.set_color(RED)
        if (target := max(float(figure.target) for figure in figures.values())) > LARGEST:
            axes.text(LARGEST - 0.02, row, f"target {target:g}", ha="right", va="center")
    axes.set(xlim=(0, LARGEST), ylim=(len(device.cases) - 0.5, -0.5), axisbelow=True)
    axes.tick_params(labeltop=True, length=0)
    axes.grid(axis="x", color="#d8d8d8")
    axes.axvline(1, color="#777", lw=0.8)
    axes.annotate(device.name, (0, 1), (-100, 24), "axes fraction", "offset points", weight="bold", size=11)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=1.8, frameon=False)


def chart(devices: list[Device]) -> str:
    rows = [len(device.cases) for device in devices]
    with matplotlib.rc_context(STYLE | FONT):
        page = matplotlib.figure.Figure((10, 0.6 + sum(1 + ROW_INCHES * count for count in rows)), layout="constrained")
        page.suptitle(f"{TITLE}\n{KEY}", size=10)
        for axes, device in zip(page.subplots(len(devices), squeeze=False, height_ratios=rows).flat, devices):
            draw_device(axes, device)
        svg = io.StringIO()
        page.savefig(svg, format="svg", metadata={"Title": TITLE, "Date": None, "Creator": None})
    return svg.getvalue()
