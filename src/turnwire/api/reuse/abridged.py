"""Take the known runs out of a list of messages, and put them back into its translation."""

from bisect import bisect_left
from itertools import chain
from operator import itemgetter
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from ...codec.shelf import Shelf
from ...codec.values import encode
from ...mapping.calls import Calls
from ...mapping.writing import Writing
from ...model.neutral import Loss, Request
from ..route import position_of
from .numbering import Numbers, numbers_in, renumber
from .runs import Run, joined_runs, neighbours
from .steps import Step, are_paired_apart, call_ids, starts_of, steps_of

_OBJECT = 200  # bytes, about, for a small Python object with its strings
_FEW = 12  # messages
_position = itemgetter(0)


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
        self.is_familiar = shelf is None or len(items) <= _FEW
        """Some of it has come before. Storing the steps of a long history takes longer than translating them."""
        spared: dict[int, Run] = {}
        position = 0
        while position < len(items):
            # A run follows a message, and a step follows it.
            is_inside = 0 < position < len(items) - 2 and position not in self.runs
            run = is_inside and shelf and (spared.get(position) or shelf.get((position, bytes(items[position]))))
            self.is_familiar = self.is_familiar or bool(run)
            if type(run) is Run and not run.is_in(items):
                unchanged = neighbours([step for step in run.steps if step.is_in(items)])
                spared |= {group[0].start: joined_runs(group) for group in unchanged}
                run = spared.get(position)
            if type(run) is Run:
                self.runs[position := run.end] = run
            else:
                self.positions.append(position)
                position += 1
        if shelf and not self.is_familiar:
            shelf.put((len(items) // 2, middle := bytes(items[len(items) // 2])), True, len(middle))

    def items(self) -> list[Raw]:
        return [self._items[position] for position in self.positions]

    def note(self, text: bytes, writing: Writing) -> None:
        """Look at the messages as they were read from `text`, and number their calls as in the whole list."""
        if not self.is_familiar:
            return
        messages, calls = writing.document.messages, writing.reading.scratch
        starts = starts_of(messages, writing.reading)
        left_out = {at: run.numbers for start, at in starts.items() if (run := self.runs.get(self.positions[start]))}
        by_name = type(calls) is Calls
        numbers = renumber(messages, left_out, calls if by_name else Calls(), text)
        if numbers is not None and are_paired_apart(messages, by_name):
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
        """In order, with their positions in the whole list, into which they now point."""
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
        return output, list(chain.from_iterable(group for _, group in sorted(groups, key=_position)))

    def grown_runs(
        self, steps: list[Step], losses: list[tuple[int, Loss]], setting: tuple[Any, ...], writing: Writing
    ) -> list[Run]:
        """The request's runs, and the steps that can join them. The last may yet grow, which `has_room` would see."""
        runs: list[Run] = []
        ends = [step.start for step in steps[1:]] + [len(self.positions)]
        for step, end in zip(steps, ends, strict=False):
            if earlier := self.runs.get(start := self.positions[step.start]):
                runs.append(earlier)
            if step.is_apart and step.is_closed and step.is_reusable(writing, setting[0]):
                items, output = self._items[start : start + end - step.start], encode(step.output)[1:-1]
                first = bisect_left(losses, start, key=_position)
                own = [loss for _, loss in losses[first : bisect_left(losses, start + len(items), key=_position)]]
                ids, numbers = call_ids(step.read, step.fitted), numbers_in(step.read, self._numbers)
                size = 2 * (len(output) + sum(map(len, items))) + _OBJECT * (4 + len(items) + 2 * len(own) + len(ids))
                runs.append(Run(start, items, output, own, ids, numbers, len(step.read), setting, size))
        return list(map(joined_runs, neighbours(runs)))
