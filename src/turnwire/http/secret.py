"""The backend's key, which some servers quote."""

import re
from typing import Any

from ..codec.values import encode

MASK = "[key]"
SHORTEST = 8  # a shorter key may be a common word, or a piece of one


class Secret:
    def __init__(self, key: str) -> None:
        self._spellings = {key.encode(), encode(key)[1:-1]} if len(key) >= SHORTEST else set()
        word = rf"(?<![\w-]){re.escape(key)}(?![\w-])"
        self._pattern = re.compile(re.escape(key) if self._spellings else word) if key else None

    def is_in(self, text: bytes) -> bool:
        """Never true of a short key."""
        return any(spelling in text for spelling in self._spellings)

    def out_of_text(self, text: bytes) -> bytes:
        """A short key stays."""
        for spelling in self._spellings:
            text = text.replace(spelling, MASK.encode())
        return text

    def out_of_json(self, value: Any) -> Any:
        """A short key goes where it is a whole word. Names and types stay, so that the body keeps its shape."""
        if type(value) is dict:
            return {name: item if name == "type" else self.out_of_json(item) for name, item in value.items()}
        if type(value) is list:
            return list(map(self.out_of_json, value))
        return self._pattern.sub(MASK, value) if self._pattern and type(value) is str else value
