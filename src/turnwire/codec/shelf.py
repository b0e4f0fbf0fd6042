"""A cache that is bounded in bytes, and safe from many threads."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")

_OVERHEAD = 300  # bytes for an entry, apart from its key and value


class Shelf(Generic[Value]):
    """Past its limit it forgets what has gone unused the longest."""

    def __init__(self, limit: int) -> None:
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._limit, self._lock = limit, Lock()
        self.size = 0

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: Value, size: int) -> bool:
        """Whether it is kept: what is larger than the whole shelf is not. `size` counts a long key too."""
        with self._lock:
            self.size -= self._entries.pop(key, (None, 0))[1]
            if (size := size + _OVERHEAD) > self._limit:
                return False
            self.size += size
            self._entries[key] = value, size
            while self.size > self._limit:
                self.size -= self._entries.popitem(last=False)[1][1]
        return True

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self.size -= self._entries.pop(key, (None, 0))[1]
