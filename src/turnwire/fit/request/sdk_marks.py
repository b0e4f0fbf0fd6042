"""Cache marks that a caller put in `provider_options` as the AI SDK spells them. Anthropic would refuse that key."""

from collections.abc import Sequence
from typing import Any

from ...mapping.writing import Writing
from ...model.neutral import CacheMark, Message
from ...model.signatures import ANTHROPIC
from ..walk import map_parts


def lift_marks(messages: Sequence[Message], writing: Writing) -> list[Message]:
    return [_lift(message, writing) for message in messages]


def _lift(message: Message, writing: Writing) -> Message:
    def lift(part: Any, _: object = None) -> Any:
        for field in ("provider_options", "output_provider_options"):
            if hasattr(part, "cache") and (found := _take(getattr(part, field, None))):
                part = writing.changed(part, **{"cache": found[0], field: found[1]})
        return part

    message = map_parts(message, lift, writing)
    if message.parts and hasattr(last := message.parts[-1], "cache") and (found := _take(message.provider_options)):
        parts = [*message.parts[:-1], writing.changed(last, cache=last.cache or found[0])]
        return writing.changed(message, parts=parts, provider_options=found[1])
    return message


def _take(options: Any) -> tuple[CacheMark, Any] | None:
    """The mark, and the options without it."""
    match options and options.get(ANTHROPIC):
        case {"cacheControl": {"type": "ephemeral", **mark}, **others}:
            return CacheMark(ttl if isinstance(ttl := mark.get("ttl"), str) else None), {**options, ANTHROPIC: others}
    return None
