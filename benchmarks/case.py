"""One thing to time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Call = Callable[[Any], Any]

OURS = "turnwire"
BARE = "bare"
"""What the peers are lent, with no translation: parsing and serialising, or dumping. A floor, and not a peer."""


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    make_input: Callable[[], Any]
    """Called for each run, untimed, since some peers change what they are given."""
    calls: Mapping[str, Call]
    landmark: str = ""
    """A contestant whose output lacks this has not completed the case."""
    units: int = 1
    """Times are divided by this: the events of a stream."""

    @property
    def title(self) -> str:
        return f"{self.group}: {self.name}"
