"""Timings as a picture: a dot for each case, and a bar at each group's geometric mean."""

from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.figure import Figure

from .report import ratios_by_group
from .timing import Timing


def draw(timings: Sequence[Timing], path: Path) -> None:
    groups = ratios_by_group(timings)
    figure = Figure(figsize=(8, 1.2 + 0.45 * len(groups)), layout="constrained")
    axes = figure.subplots()
    for line, ratios in enumerate(groups.values()):
        spread = [line + (index % 7 - 3) * 0.06 for index in range(len(ratios))]
        axes.plot(ratios, spread, "o", color="tab:blue", alpha=0.35, markersize=4, markeredgewidth=0)
        axes.vlines(geometric_mean(ratios), line - 0.35, line + 0.35, color="black")
    axes.axvline(1, color="tab:red", linewidth=1)
    axes.set_yticks(range(len(groups)), [f"{name}  {geometric_mean(ratios):.1f}x" for name, ratios in groups.items()])
    axes.invert_yaxis()
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_xlabel("times as fast as the fastest peer (dot: a case; bar: the geometric mean)")
    axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "turnwire"}):
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
