"""Cache marks and signatures that a caller put in `provider_options` or `provider_metadata` as the AI SDK spells them.

No API would take them under those keys, so they move to the neutral form's own fields.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ....mapping.registry import is_format
from ....mapping.writing import Writing
from ....model.neutral import CacheMark, Message, Signature, ToolCall, ToolResult
from ....model.signatures import GOOGLE, sign
from ...walk import map_parts

MARKS = ("cacheControl", "cachePoint", "promptCacheBreakpoint")
SIGNATURE = "thoughtSignature"
_KEYS = frozenset((*MARKS, SIGNATURE))
GOOGLE_NAMES = (GOOGLE, "vertex", "googleVertex")
OPTIONS = ("provider_options", "output_provider_options")


def has_marks(options: Mapping[str, Any]) -> bool:
    return any(type(fields) is dict and not _KEYS.isdisjoint(fields) for fields in options.values())


def _find(options: Any, keys: Sequence[str], names: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Each vendor's name and key under which one of `keys` is given."""
    given = [(name, fields) for name, fields in (options or {}).items() if isinstance(fields, dict)]
    return [(name, key) for name, fields in given for key in keys if fields.get(key) and name in (names or [name])]


def _without(options: Any, name: str, key: str) -> Any:
    return {**options, name: {other: value for other, value in options[name].items() if other != key}}


def lift_marks(messages: Sequence[Message], writing: Writing) -> list[Message]:
    return _lift_signatures([_lift(message, writing) for message in messages], writing)


def _lift(message: Message, writing: Writing) -> Message:
    def lift(part: Any, _: object = None) -> Any:
        for field in OPTIONS:
            if hasattr(part, "cache") and (found := _take(getattr(part, field, None), writing)):
                part = writing.changed(part, **{"cache": found[0], field: found[1]})
        return part

    message = map_parts(message, lift, writing)
    last: Any = message.parts[-1] if message.parts else None
    if hasattr(last, "cache") and (found := _take(message.provider_options, writing)):
        parts = [*message.parts[:-1], writing.changed(last, cache=last.cache or found[0])]
        return writing.changed(message, parts=parts, provider_options=found[1])
    return message


def _take(options: Any, writing: Writing) -> tuple[CacheMark, Any] | None:
    """The mark, and the options without it. What the target can keep as it is stays."""
    mark = None
    for name, key in _find(options, MARKS):
        if is_format(name) or not writing.format.keeps_options:
            ttl = given.get("ttl") if isinstance(given := options[name][key], dict) else None
            mark, options = mark or CacheMark(ttl if isinstance(ttl, str) else None), _without(options, name, key)
    return (mark, options) if mark else None


def _lift_signatures(messages: list[Message], writing: Writing) -> list[Message]:
    """The AI SDK copies a call's metadata to its result. Gemini looks for the signature on the call."""
    of_calls: dict[str, Signature | None] = {}

    def lift(part: Any, within: object) -> Any:
        signature = of_calls.pop(part.id, None) if type(part) is ToolCall else None
        for field in ("provider_metadata", *OPTIONS) if hasattr(part, "signature") or type(part) is ToolResult else ():
            options = getattr(part, field, None) or {}
            for name, key in _find(options, [SIGNATURE], GOOGLE_NAMES)[:1]:
                signature = sign(GOOGLE, str(options[name][key]), getattr(part, "text", None) or "")
                part = writing.changed(part, **{field: _without(options, name, key)})
        if type(part) is ToolResult:
            of_calls[part.tool_call_id] = signature
        elif signature and not part.signature:
            return writing.changed(part, signature=signature)
        return part

    return [map_parts(message, lift, writing) for message in reversed(messages)][::-1]
