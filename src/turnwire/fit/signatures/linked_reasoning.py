"""In OpenAI's Responses, a reasoning item needs the item that followed it, and that item's id needs its reasoning."""

from collections.abc import Sequence

from ...mapping.hints import OUTER
from ...mapping.writing import Writing
from ...model.neutral import Message, Part, Reasoning, Text, ToolCall


def keep_links(message: Message, parts: Sequence[Part], writing: Writing) -> Sequence[Part]:
    """`parts` are what is left of the message's."""
    stored = writing.own(writing.document).get("store") is not False
    sealed = {p.signature.id for p in parts if type(p) is Reasoning and p.signature and p.signature.value}
    kept: list[Part] = []
    following: Part | None = None
    for part in reversed(parts):
        if type(part) is not Reasoning:
            following = part
        elif (signature := part.signature) and (signature.id or not signature.value):
            if not (following or writing.transcript):
                writing.report(part, "reasoning_dropped", "content", "nothing follows this reasoning")
                continue
            if signature.id not in sealed and not (stored and _is_identified(following, writing)):
                writing.report(part, "reasoning_dropped", "content", "its issuer could not look this reasoning up")
                continue
        kept.append(part)
    if _count_linked(kept) == _count_linked(message.parts) and len(kept) == len(parts):
        return parts
    return [_without_id(part, writing) for part in reversed(kept)]


def _count_linked(parts: Sequence[Part]) -> int:
    return sum(bool(part.signature and part.signature.id) for part in parts if type(part) is Reasoning)


def _is_identified(part: Part | None, writing: Writing) -> bool:
    return type(part) is not Text or "id" in writing.outer(part)


def _without_id(part: Part, writing: Writing) -> Part:
    if not isinstance(part, Text | ToolCall) or not (own := writing.own(part)):
        return part
    options = {key: value for key, value in own.items() if key not in ("id", OUTER)}
    return writing.changed(part, provider_options={writing.format.home: options})
