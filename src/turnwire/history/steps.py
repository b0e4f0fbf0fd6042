"""How much to cut, and from where. The answer moves in steps, so that a growing history keeps its cached prefix."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

STEPS_PER_BUDGET = 4


class Cut(NamedTuple):
    """The messages before `end`, where a turn starts, must shrink to `room` tokens."""

    end: int
    room: int


class Steps:
    """`least` holds the smallest size of each message of the closed turns that cannot be left out."""

    def __init__(self, sizes: Sequence[int], starts: Sequence[int], least: Mapping[int, int], budget: int) -> None:
        self._before = [0, *accumulate(sizes)]
        self._starts = starts
        self._held = sorted(least)
        self._held_before = [0, *accumulate(least[index] for index in self._held)]
        self._budget = budget

    def cut_for(self, length: int) -> Cut | None:
        """The cut for the first `length` messages, which reach into the open turn. None if they fit as they are.

        The excess is rounded up to whole steps, and the turns of the last step before that stay whole. Where this
        asks for more than there is to give, the step is halved.
        """
        before, starts, budget = self._before, self._starts, self._budget
        if (excess := before[length] - budget) <= 0:
            return None
        step = (budget - before[starts[0]]) // STEPS_PER_BUDGET
        while step > 0:
            saving = excess + -excess % step
            recent = budget + saving - 2 * step
            end = starts[bisect_left(starts, recent, hi=len(starts) - 1, key=before.__getitem__)]
            if (room := before[end] - saving) >= self.least_before(end):
                return Cut(end, room)
            step //= 2
        return Cut(starts[-1], before[starts[-1]] - excess)

    def least_before(self, end: int) -> int:
        return self._held_before[bisect_left(self._held, end)]
