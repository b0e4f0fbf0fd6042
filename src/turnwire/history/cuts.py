"""How much to cut, and from where. The answer moves in strides, so that a growing history keeps its cached prefix."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

STRIDES_PER_BUDGET = 4


class Cut(NamedTuple):
    """The messages before `end`, where a turn or a step starts, must shrink to `room` tokens."""

    end: int
    room: int


class Cuts:
    """`closed` are the places to cut up to the start of the open turn, and `steps` those inside it.

    `least` holds the smallest size of each message that cannot be left out.
    """

    def __init__(
        self, sizes: Sequence[int], closed: Sequence[int], steps: Sequence[int], least: Mapping[int, int], budget: int
    ) -> None:
        self._before = [0, *accumulate(sizes)]
        self._closed, self._steps = closed, steps
        self._held = sorted(least)
        self._held_before = [0, *accumulate(least[index] for index in self._held)]
        self._budget = budget

    def cut_for(self, length: int) -> Cut | None:
        """The cut for the first `length` messages, which reach into the open turn. None if they fit as they are.

        The excess is rounded up to whole strides, and the messages of the last stride before that stay whole. Where
        this asks for more than there is to give, the stride is halved. The open turn is cut only if it must be.
        """
        before, budget, open_turn = self._before, self._budget, self._closed[-1]
        if (excess := before[length] - budget) <= 0:
            return None
        places, last = self._closed, len(self._closed) - 1
        if before[open_turn] - excess < self.least_before(open_turn) and (begun := bisect_left(self._steps, length)):
            places, last = self._steps, begun - 1
        stride = (budget - before[self._closed[0]]) // STRIDES_PER_BUDGET
        while stride > 0:
            saving = excess + -excess % stride
            recent = budget + saving - 2 * stride
            end = places[bisect_left(places, recent, hi=last, key=before.__getitem__)]
            if (room := before[end] - saving) >= self.least_before(end):
                return Cut(end, room)
            stride //= 2
        return Cut(places[last], before[places[last]] - excess)

    def least_before(self, end: int) -> int:
        return self._held_before[bisect_left(self._held, end)]
