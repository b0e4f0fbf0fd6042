"""Runs of completed steps: found in a request, taken out of it, and put back into its translation."""

from functools import reduce
from itertools import chain
from operator import itemgetter
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import replace

from ...codec.shelf import Shelf
from ...codec.values import encode
from ...mapping.calls import Calls
from ...mapping.writing import Writing
from ...model.neutral import Loss, Request
from ..route import position_of
from .numbering import NO_NUMBERS, Numbers, joined, renumber
from .steps import Step, are_paired_apart, call_ids, starts_of, steps_of

_OBJECT = 200  # bytes, about, for a small Python object with its strings


class Run(Struct, gc=False):
    """Neighbouring steps, with all that their translation gave."""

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

    @property
    def end(self) -> int:
        return self.start + len(self.items)

    @property
    def key(self) -> tuple[int, bytes]:
        return self.start, bytes(self.items[0])

    def then(self, later: "Run") -> "Run":
        items, output, losses = (
            self.items + later.items,
            b"%b,%b" % (self.output, later.output),
            self.losses + later.losses,
        )
        ids, messages, size = self.ids | later.ids, self.messages + later.messages, self.size + later.size
        return Run(
            self.start, items, output, losses, ids, joined(self.numbers, later.numbers), messages, self.setting, size
        )


class Abridged:
    """A list of messages, without the runs that are known."""

    def __init__(self, items: list[Raw], at: str, shelf: Shelf[Any] | None) -> None:
        self._items, self._at = items, at
        self.runs: dict[int, Run] = {}
        """By the position of the item that follows each."""
        self.positions: list[int] = []
        """Those of the items that are left."""
        self._starts: dict[int, int] = {}
        self._numbers: dict[str, Numbers] = {}
        position = 0
        while position < len(items):
            # A run follows a message, and a step follows it.
            is_inside = 0 < position < len(items) - 2 and position not in self.runs
            run = is_inside and shelf and shelf.get((position, bytes(items[position])))
            if run and run.end < len(items) and run.items == items[position : run.end]:
                self.runs[position := run.end] = run
            else:
                self.positions.append(position)
                position += 1

    def items(self) -> list[Raw]:
        return [self._items[position] for position in self.positions]

    def note(self, text: bytes, writing: Writing) -> None:
        """Look at the messages as they were read from `text`, and number their calls as in the whole list."""
        messages, calls = writing.document.messages, writing.reading.scratch
        starts = starts_of(messages, writing.reading)
        left_out = {at: run.numbers for start, at in starts.items() if (run := self.runs.get(self.positions[start]))}
        numbers = renumber(messages, left_out, calls if type(calls) is Calls else Calls(), text)
        if numbers is not None and are_paired_apart(messages):
            self._starts, self._numbers = starts, numbers

    def steps(self, fitted: Request, written: Any, writing: Writing) -> list[Step]:
        return steps_of(fitted, written, writing, self._starts) if self._starts and type(written) is list else []

    def has_room(self, steps: list[Step], setting: tuple[Any, ...], taken: set[str]) -> bool:
        """Whether each run would have been translated here as it was before. `taken` holds the other calls' ids."""
        places = {self.positions[step.start] for step in steps if step.is_apart}
        for count, (place, run) in enumerate(self.runs.items(), 1):
            if place not in places or run.setting != setting or not taken.isdisjoint(run.ids):
                return False
            if count < len(self.runs):
                taken |= run.ids
        return True

    def losses(self, found: list[Loss]) -> list[tuple[int, Loss]]:
        """With their positions in the whole list, into which they now point."""
        moved = []
        for loss in found:
            position = short = position_of(loss.path, self._at)
            if short >= 0 and (position := self.positions[short]) != short:
                loss = replace(loss, path=f"{self._at}/{position}{loss.path.removeprefix(f'{self._at}/{short}')}")
            moved.append((position, loss))
        return moved

    def splice(
        self, steps: list[Step], written: list[Any], losses: list[tuple[int, Loss]]
    ) -> tuple[list[Any], list[Loss]]:
        """The output's items and the losses of the whole request."""
        output = written[: len(written) - sum([len(step.output) for step in steps])]
        for step in steps:
            if run := self.runs.get(self.positions[step.start]):
                output.append(Raw(run.output))
            output += step.output
        groups = [(position, [loss]) for position, loss in losses] + [(r.start, r.losses) for r in self.runs.values()]
        return output, list(chain.from_iterable(group for _, group in sorted(groups, key=itemgetter(0))))

    def grown_runs(
        self, steps: list[Step], losses: list[tuple[int, Loss]], setting: tuple[Any, ...], writing: Writing
    ) -> list[Run]:
        """The runs that begin, or grow, with these steps. The last may yet grow, which `has_room` would see."""
        grown: list[Run] = []
        numbers = self._numbers
        ends = [step.start for step in steps[1:]] + [len(self.positions)]
        for step, end in zip(steps, ends, strict=False):
            if not (step.is_apart and step.is_mid_turn and step.is_reusable(writing, setting[0])):
                continue
            start = self.positions[step.start]
            items = self._items[start : start + end - step.start]
            output = encode(step.output)[1:-1]
            own = [loss for position, loss in losses if start <= position < start + len(items)]
            ids = call_ids(step.read, step.fitted)
            size = len(output) + 2 * sum(map(len, items)) + _OBJECT * (len(items) + 2 * len(own) + len(ids))
            counted = reduce(
                joined,
                [numbers[call.id] for message in step.read for call in message.tool_calls if call.id in numbers]
                if numbers
                else [],
                NO_NUMBERS,
            )
            run = Run(start, items, output, own, ids, counted, len(step.read), setting, size)
            earlier = grown.pop() if grown and grown[-1].end == start else self.runs.get(start)
            grown.append(earlier.then(run) if earlier else run)
        return grown
