"""Runs of completed steps, with all that their translation gave."""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw, Struct

from ...model.neutral import Loss
from .numbering import Numbers, joined


class Run(Struct, gc=False):
    """One step, or several neighbours."""

    start: int
    items: list[Raw]
    output: bytes
    """The target's items, with commas between."""
    losses: list[Loss]
    ids: set[str]
    numbers: Numbers
    messages: int
    setting: tuple[Any, ...]
    size: int
    steps: list["Run"] = []
    """Each on its own, if there are several, so that an edit to one spares the others."""

    @property
    def end(self) -> int:
        return self.start + len(self.items)

    @property
    def key(self) -> tuple[int, bytes]:
        return self.start, bytes(self.items[0])

    def is_in(self, items: list[Raw]) -> bool:
        """At its own place, and with something after it."""
        return self.end < len(items) and self.items == items[self.start : self.end]


def neighbours(runs: Iterable[Run]) -> list[list[Run]]:
    groups: list[list[Run]] = []
    for run in runs:
        if groups and groups[-1][-1].end == run.start:
            groups[-1].append(run)
        else:
            groups.append([run])
    return groups


def joined_runs(runs: list[Run]) -> Run:
    first = runs[0]
    if len(runs) == 1:
        return first
    output = b",".join([run.output for run in runs])
    whole = Run(first.start, [], output, [], set(), {}, 0, first.setting, 0)
    for run in runs:
        whole.items += run.items
        whole.losses += run.losses
        whole.ids |= run.ids
        whole.numbers = joined(whole.numbers, run.numbers)
        whole.messages += run.messages
        whole.size += run.size
        whole.steps += run.steps or [run]
    return whole
