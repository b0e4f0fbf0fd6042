"""Pair calls and results, in a format whose calls may have no id."""

from collections import OrderedDict, defaultdict
from typing import Any

from ..model.ids import is_minted, mint


class Calls:
    """Gives ids to calls that have none, and finds a result's call by id or else by name, in order."""

    def __init__(self, seed: str = "") -> None:
        self._seed = seed
        self.counts: dict[str, int] = {}
        """How many ids it has made up for each tool."""
        self._open: defaultdict[str, OrderedDict[str, None]] = defaultdict(OrderedDict)
        self._names: OrderedDict[str, str] = OrderedDict()
        self._answering = False

    def call_id(self, name: str, id: Any) -> str:
        if self._answering:  # a new step: whatever is still open was abandoned
            self._open.clear()
            self._names.clear()
            self._answering = False
        named: str = id or self.mint(name)
        self._open[name][named] = None
        self._names[named] = name
        return named

    def name_for(self, id: Any) -> str:
        """For a result that does not name its tool: that of the call with its id, or else of the first open one."""
        if id in self._names:
            return self._names[id]
        while self._names:
            first, name = next(iter(self._names.items()))
            if first in self._open[name]:
                return name
            del self._names[first]
        return ""

    def result_id(self, name: str, id: Any) -> str:
        self._answering = True
        waiting = self._open[name]
        if id and id in waiting:
            del waiting[id]
        elif waiting and (not id or is_minted(next(iter(waiting)))):
            return waiting.popitem(last=False)[0]
        return str(id or self.mint(name))

    def mint(self, name: str) -> str:
        number = self.counts[name] = self.counts.get(name, 0) + 1
        return mint("call", self._seed + name, number)
