"""Whether a format reads what a document says. Decoding forgives the unknown, so that alone proves nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..codec.lenient import Findings
from ..codec.values import Json, is_empty, pointer, quote, snake_case
from ..errors import ProtocolError

# Whatever the format, a key of such a name holds a part of the conversation, and is no vendor's aside.
_SUBSTANCE = re.compile(
    r"(.*_)?(calls?|invocations|attachments|parts|blocks)|tool_(call_id|uses?|results?|responses?|outputs?)"
    r"|contents?|text|value|message|images?|files|thinking|thoughts?|reasoning|sender|speaker|author|from"
)
_LABELS = frozenset({"role", "type", "id", "name"})


def unknown_words(findings: Findings) -> list[str]:
    """Each key that the format does not know, and for a whole block its type."""
    return [
        str(word)
        for original in findings.originals.values()
        for word in ([original.value.get("type")] if original.unknown is original.value else original.unknown)
    ]


def unread(messages: list[Any], at: str, findings: Findings, evolves: bool) -> ProtocolError | None:
    """The first sign that the messages are in some other format. An API that `evolves` may have new blocks."""
    unknown = {id(original.value): original.unknown for original in findings.originals.values() if original.unknown}
    blank = []
    for index, message in enumerate(messages):
        if type(message) is not dict:
            continue
        blocks = dict(_blocks(message))
        for path, item in {(): message, **blocks}.items():
            if (strange := unknown.get(id(item))) is None:
                continue
            if strange is item and not evolves:
                return _unknown(item, at + pointer([index, *path]))
            if strange is not item and (key := _substance(item, strange)):
                return ProtocolError(f"has no field {quote(key)}", at + pointer([index, *path, key]))
        said = blocks if blocks and unknown.get(id(message)) is not message else {(): message}
        if all(unknown.get(id(item)) is item for item in said.values()):
            path, item = next(iter(said.items()))
            blank.append(_unknown(item, at + pointer([index, *path])))
    return blank[0] if 2 * len(blank) > len(messages) else None


def _blocks(message: Json) -> Iterator[tuple[tuple[Any, ...], Any]]:
    for key, value in message.items():
        if type(value) is list:
            yield from (((key, index), block) for index, block in enumerate(value) if type(block) is dict)


def _unknown(item: Json, path: str) -> ProtocolError:
    label = item.get("type") or next(iter(item.values()), "")
    return ProtocolError(f"has nothing of the type {quote(label)}", path)


def _substance(item: Json, strange: Json) -> str | None:
    """An unknown key that holds content: by its name, or since nothing else in the object does."""
    keys = [key for key, value in strange.items() if not is_empty(value) and key not in _LABELS]
    is_hollow = item.keys() - strange.keys() <= _LABELS
    return next((key for key in keys if is_hollow or _names_substance(key)), None)


@lru_cache(maxsize=1024)
def _names_substance(key: str) -> bool:
    return _SUBSTANCE.fullmatch(snake_case(key)) is not None
