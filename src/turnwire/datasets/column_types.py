"""The one type that holds every value of a column. Whatever a struct would pad or lose is stored as JSON."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from ..codec.values import dumps

JSON = object
_MAX_MEMBERS = 64
_EXACT = 2**53


class Column:
    """`depth` counts the objects around it."""

    def __init__(self, depth: int = 0) -> None:
        self.kind: Any = None
        self.members: dict[str, Column] = {}
        self.from_text: Callable[[str], Any] | None = None
        self._depth = depth
        self._is_wide = False  # it holds an integer that no float does

    @cached_property
    def items(self) -> "Column":
        return Column(self._depth)

    def note(self, value: Any) -> None:
        kind = type(value)
        if value is None or self.kind is JSON:
            return
        if kind is int and abs(value) > _EXACT:
            self.kind = JSON if self.kind not in (None, int) or abs(value) >= 2**63 else int
            self._is_wide = True
        elif self.kind not in (None, kind):
            widens = {self.kind, kind} == {int, float} and self._depth < 2 and not self._is_wide
            self.kind = float if widens else JSON
        elif kind is dict:
            self._note_members(value)
        else:
            self.kind = kind
            for item in value if kind is list else ():
                self.items.note(item)

    def _note_members(self, value: dict[str, Any]) -> None:
        """A message may lack keys, or have null for them, since no format tells those apart."""
        is_message = self._depth == 0 and ("role" in value or "from" in value or "call_id" in value)
        is_uniform = (self.kind is None or value.keys() == self.members.keys()) and None not in value.values()
        self.kind = dict
        for key, item in value.items():
            (self.members.get(key) or self.members.setdefault(key, Column(self._depth + 1))).note(item)
        if not value or not (is_message or is_uniform) or len(self.members) > _MAX_MEMBERS:
            self.kind, self.members = JSON, {}

    def stored(self, value: Any) -> Any:
        if value is None or self.kind is str:
            return self.from_text(value) if self.from_text and value is not None else value
        if self.kind is list:
            return [self.items.stored(item) for item in value]
        if self.kind is dict:
            return {key: self.members[key].stored(item) for key, item in value.items()}
        return dumps(value) if self.kind is JSON else value
