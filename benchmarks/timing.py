"""Time a case's contestants side by side."""

import math
import time
from dataclasses import dataclass

from .case import BARE, OURS, Call, Case

# A peer this many times slower than the fastest one cannot change the ratio, so it sits out the later rounds.
OUT_OF_THE_RACE = 2


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: float
    """Of one contestant's turn in one round."""


QUICK, FULL = Effort(3, 0.001), Effort(7, 0.003)


@dataclass(frozen=True)
class Timing:
    case: Case
    seconds: dict[str, float]
    """The best time of each contestant that completed the case."""

    @property
    def fastest_peer(self) -> str | None:
        return min(self.seconds.keys() - {OURS, BARE}, key=self.seconds.__getitem__, default=None)

    @property
    def ratio(self) -> float | None:
        """How many times as fast as the fastest peer turnwire is."""
        peer = self.fastest_peer
        return self.seconds[peer] / self.seconds[OURS] if peer and OURS in self.seconds else None

    def over_bare(self, name: str | None) -> float | None:
        """How many times as long as no translation a contestant takes."""
        return self.seconds[name] / self.seconds[BARE] if name in self.seconds and BARE in self.seconds else None


def measure(case: Case, effort: Effort) -> Timing:
    """The contestants take turns, so that a busy moment of the machine falls on all of them."""
    calls = {name: call for name, call in case.calls.items() if completes(case, call)}
    best = {name: _seconds(case, call, 1) for name, call in calls.items()}
    for number in range(effort.rounds):
        peer = Timing(case, best).fastest_peer
        for name, call in calls.items():
            if number == 0 or name in (OURS, BARE) or best[name] < OUT_OF_THE_RACE * best[peer]:
                best[name] = min(best[name], _seconds(case, call, math.ceil(effort.seconds / best[name])))
    return Timing(case, {name: seconds / case.units for name, seconds in best.items()})


def completes(case: Case, call: Call) -> bool:
    given = case.make_input()
    try:
        output = call(given)
    except Exception:
        return False
    return bool(output) and case.landmark in repr(output)


def _seconds(case: Case, call: Call, runs: int) -> float:
    inputs = [case.make_input() for _ in range(runs)]
    start = time.process_time()
    for given in inputs:
        call(given)
    return max(time.process_time() - start, 1e-7) / runs
