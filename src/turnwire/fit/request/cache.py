"""Cache marks: where they may stand, how many, and with which lifetimes. None is added unasked."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import force_setattr

from ...mapping.registry import FORMATS, is_format
from ...mapping.writing import Writing
from ...model.neutral import CacheMark, Message, Request, Severity, ToolCall, ToolResult
from ..walk import map_parts

LONG = "1h"


def holds_mark(message: Message) -> bool:
    for part in message.parts:
        if getattr(part, "cache", None):
            return True
        if (
            type(part) is ToolResult
            and type(part.output) is not str
            and any(getattr(inner, "cache", None) for inner in part.output)
        ):
            return True
    return False


def counts_on_a_cache(request: Request) -> bool:
    """Whether its source, which caches without marks, was told how to."""
    for name, fields in (request.provider_options or {}).items():
        for key in FORMATS[name].cache_fields if is_format(name) else ():
            if fields.get(key):
                return True
    return False


def ask_to_cache(request: Request, writing: Writing) -> None:
    """Mark the end of the conversation, and that of the instructions, which other conversations share."""
    rules, messages = writing.rules, list(request.messages)
    turns = [index for index, message in enumerate(messages) if message.role != "system"]
    if request.cache or not turns or any(map(holds_mark, messages[turns[-1] :])):
        return
    taken = sum(len(_holders(message)) for message in messages)
    taken += sum(bool(getattr(tool, "cache", None)) for tool in request.tools or ())
    if taken >= rules.cache_marks:
        return
    if "request" in rules.cache_places:
        force_setattr(request, "cache", CacheMark())
    else:
        _mark_last(messages, len(messages), writing)
    if not taken and rules.cache_marks > 1:
        _mark_last(messages, turns[0], writing)
    force_setattr(request, "messages", messages)


def _mark_last(messages: list[Message], end: int, writing: Writing) -> None:
    """Mark the last part before the message `end` that can hold a mark."""
    for index in reversed(range(end)):
        message = messages[index]
        for at, part in reversed(list(enumerate(message.parts))):
            if hasattr(part, "cache") and _place(part, message) in writing.rules.cache_places:
                parts = [*message.parts[:at], writing.changed(part, cache=CacheMark()), *message.parts[at + 1 :]]
                messages[index] = writing.changed(message, parts=parts)
                return


def fit_cache(request: Request, messages: Sequence[Message], writing: Writing) -> list[Message]:
    """Marks count in the order tools, system, messages, and the request's own comes last."""
    places, tools = writing.rules.cache_places, request.tools or ()
    fitted = list(messages)
    marked = [index for index, message in enumerate(fitted) if holds_mark(message)]
    holders: list[tuple[Any, str]] = [(tool, "tool") for tool in tools if getattr(tool, "cache", None)]
    for index in marked:
        if "result" in places and "result_content" not in places:
            fitted[index] = map_parts(fitted[index], lambda part, _: _lifted(part, writing), writing)
        holders += _holders(fitted[index])
    if request.cache:
        holders.append((request, "request"))
    marks = iter(_decide(holders, writing))

    def apply(thing: Any, _: object = None) -> Any:
        if not getattr(thing, "cache", None):
            return thing
        return thing if (mark := next(marks)) is thing.cache else writing.changed(thing, cache=mark)

    force_setattr(request, "tools", [apply(tool) for tool in tools])
    for index in marked:
        fitted[index] = map_parts(fitted[index], apply, writing)
    force_setattr(request, "cache", next(marks, None))
    return fitted


def mark_the_end(request: Request, writing: Writing) -> Sequence[Message]:
    """A mark on the request means one on its last block."""
    messages, mark = request.messages, request.cache
    force_setattr(request, "cache", None)
    if not (
        writing.rules.cache_marks
        and messages
        and messages[-1].parts
        and hasattr(last := messages[-1].parts[-1], "cache")
    ):
        writing.report_setting("cache", "cache_changed", _severity(writing), "the target takes no cache mark")
        return messages
    writing.report_setting("cache", "cache_changed", "info", "the request's cache mark was put on its last block")
    parts = [*messages[-1].parts[:-1], writing.changed(last, cache=mark)]
    return [*messages[:-1], writing.changed(messages[-1], parts=parts)]


def _severity(writing: Writing) -> Severity:
    """A live API that does not wait for marks caches as well without them, or not at all."""
    return "info" if writing.format.http and not writing.rules.caches_on_request else "behaviour"


def _lifted(part: Any, writing: Writing) -> Any:
    """A mark inside a result moves to the result."""
    inner = [piece for piece in getattr(part, "output_content", None) or () if getattr(piece, "cache", None)]
    if not inner:
        return part
    output = [writing.changed(piece, cache=None) if getattr(piece, "cache", None) else piece for piece in part.output]
    return writing.changed(part, output=output, cache=part.cache or inner[-1].cache)


def _holders(message: Message) -> list[tuple[Any, str]]:
    found: list[tuple[Any, str]] = []
    for part in message.parts:
        if type(part) is ToolResult:
            found += [(inner, "result_content") for inner in part.output_content or ()]
        found.append((part, _place(part, message)))
    return [(thing, place) for thing, place in found if getattr(thing, "cache", None)]


def _place(part: Any, message: Message) -> str:
    if type(part) is ToolResult:
        # Where marks sit on content alone, an empty result has as little room for one as a call.
        return "result" if part.output else "call"
    return "call" if type(part) is ToolCall else message.role


def _decide(holders: list[tuple[Any, str]], writing: Writing) -> list[CacheMark | None]:
    """Of too many, the first and the last ones stay: the shared prefix, and the latest turns."""
    rules = writing.rules
    placed = [index for index, (_, place) in enumerate(holders) if place in rules.cache_places]
    excess = max(len(placed) - rules.cache_marks, 0)
    kept = {*placed[:1], *placed[1 + excess :]} if rules.cache_marks else set()
    marks: list[CacheMark | None] = []
    short_seen = False
    for index, (thing, place) in enumerate(holders):
        mark, why = thing.cache, None
        if index not in kept:
            mark, why = (
                None,
                f"the target takes {rules.cache_marks} cache marks"
                if place in rules.cache_places
                else "the target takes no cache mark here",
            )
        elif mark.ttl and mark.ttl not in rules.cache_ttls:
            mark, why = CacheMark(), "the target has no such cache lifetime"
        elif mark.ttl == LONG and short_seen and rules.ordered_cache_ttls:
            mark, why = CacheMark(), "a long cache lifetime may not follow a short one"
        short_seen = short_seen or (mark is not None and mark.ttl != LONG)
        if why:
            path = writing.places.setting("cache") if place == "request" else writing.places.of(thing)
            writing.report_at(path, "cache_changed", _severity(writing), why)
        marks.append(mark)
    return marks
