"""Timings as text."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import geometric_mean

from . import peers
from .case import BARE, OURS
from .timing import Timing

COLUMNS = (OURS, *peers.MODULES, "langchain", BARE)
WORST_CASES = 15
_TITLE = 76


def heading() -> str:
    return f"{'µs per call, event or request':{_TITLE}}{''.join(f'{name:>13}' for name in COLUMNS)}  ratio"


def row(timing: Timing) -> str:
    cells = "".join(f"{_cell(timing, name):>13}" for name in COLUMNS)
    return f"{timing.case.title:{_TITLE}}{cells}{f'{timing.ratio:7.2f}' if timing.ratio else ''}"


def _cell(timing: Timing, name: str) -> str:
    if name in timing.seconds:
        return f"{timing.seconds[name] * 1e6:,.1f}"
    return "failed" if name in timing.case.calls else "-"


def ratios_by_group(timings: Iterable[Timing]) -> dict[str, list[float]]:
    groups: dict[str, list[float]] = {}
    for timing in timings:
        if timing.ratio:
            groups.setdefault(timing.case.group, []).append(timing.ratio)
    return groups


def summary(timings: Sequence[Timing]) -> Iterator[str]:
    compared = sorted((timing for timing in timings if timing.ratio), key=lambda timing: timing.ratio)
    if compared:
        heads = f"{'cases':>6}{'geometric mean':>16}{'5th percentile':>16}{'worst':>8}{'best':>8}"
        yield f"\n{'times as fast as the fastest peer':34}{heads}"
        for group, ratios in (ratios_by_group(timings) | {"all": [timing.ratio for timing in compared]}).items():
            mean, low = geometric_mean(ratios), sorted(ratios)[len(ratios) // 20]
            yield f"{group:34}{len(ratios):6}{mean:16.2f}{low:16.2f}{min(ratios):8.2f}{max(ratios):8.2f}"
        yield "\nworst cases"
        for timing in compared[:WORST_CASES]:
            yield f"{timing.ratio:6.2f}  {timing.case.title} (beside {timing.fastest_peer})"
    if costs := [cost for t in timings if t.case.group == "base64" and (cost := t.over_bare(OURS))]:
        yield f"\nbase64 costs {geometric_mean(costs):.2f} times a bare parse and serialise (worst {max(costs):.2f})"
    if alone := sum(timing.fastest_peer is None for timing in timings):
        yield f"\nno peer completed {alone} of the {len(timings)} cases"
    yield from (f"turnwire did not complete {timing.case.title}" for timing in timings if OURS not in timing.seconds)
