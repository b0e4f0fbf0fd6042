"""Name a format that turnwire lacks, so that a refusal says what the file is."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import json

from ..errors import ProtocolError


@cache
def _lookalikes() -> dict[str, list[str]]:
    """For each, sets of words that one message or row has: `key`, `key=value`, and `key/` before those of a block."""
    return json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=dict[str, list[str]])


def lookalike(items: list[Any]) -> ProtocolError | None:
    for item in items:
        words = set(_words(item, ""))
        for name, signs in _lookalikes().items():
            if any(words.issuperset(sign.split()) for sign in signs):
                advice = "save it in one of the formats of `turnwire convert --help`"
                return ProtocolError(f"this looks like {name}, a format that turnwire does not read: {advice}")
    return None


def _words(item: Any, prefix: str) -> Iterator[str]:
    for key, value in item.items() if type(item) is dict else ():
        yield prefix + key
        if key == "type":
            yield f"{prefix}type={value}"
        for block in value if type(value) is list and not prefix else ():
            yield from _words(block, key + "/")
