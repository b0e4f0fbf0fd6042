"""Plain JSON values, and pointers into them."""

import re
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from ..errors import ProtocolError

Json = dict[str, Any]

INVALID: Any = object()
BAD_KEY = "an object's keys must be strings"

encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder().decode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def dumps(value: Any) -> str:
    try:
        return encode(value).decode()
    except TypeError:
        raise ProtocolError(BAD_KEY) from None


def loads(text: str) -> Any:
    """The value that `text` spells, or `INVALID`."""
    try:
        return decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return INVALID


def fingerprint(value: Any) -> int:
    """A checksum that does not depend on the order of keys."""
    try:
        return zlib.crc32(_encode_sorted(value))
    except TypeError:  # such as integer keys, which cannot be sorted among strings
        return zlib.crc32(dumps(value).encode())


def digest(seed: str, length: int) -> str:
    """Hex digits to build a deterministic id or name from."""
    import hashlib  # slow to import, and most translations mint nothing

    return hashlib.sha256(seed.encode()).hexdigest()[:length]


def is_empty(value: Any) -> bool:
    """Null, false, zero, empty, or an object of those."""
    return all(map(is_empty, value.values())) if type(value) is dict else not value


def rekeyed(value: Any, names: Mapping[str, str], without_null: Container[str] = ()) -> Any:
    """A copy with keys renamed at any depth. Those among `without_null` are left out where they are null."""
    if type(value) is list:
        return [rekeyed(item, names, without_null) for item in value]
    if type(value) is not dict:
        return value
    return {
        names.get(key, key): rekeyed(item, names, without_null)
        for key, item in value.items()
        if item is not None or key not in without_null
    }


def leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each scalar within a value, after the steps that lead to it."""
    if type(value) is dict or type(value) is list:
        for step, item in value.items() if type(value) is dict else enumerate(value):
            yield from leaves(item, (*path, step))
    else:
        yield path, value


def snake_case(key: str) -> str:
    return key if key.islower() else re.sub("[A-Z]", lambda match: "_" + match[0].lower(), key)


def pointer(steps: Iterable[str | int]) -> str:
    return "".join(["/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps])


def steps(path: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in path.split("/")[1:]]


def quote(text: object) -> str:
    """A little of the user's text, made harmless, for a message."""
    return repr(f"{text!s:.48}")
