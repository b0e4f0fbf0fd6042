"""Fit one message: keep, change or drop each of its parts."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ....codec.values import Json
from ....mapping.registry import NEUTRAL
from ....mapping.writing import Writing
from ....model.message import AUTO_SUMMARY_TAG
from ....model.neutral import Citation, Media, Message, Opaque, Part, Reasoning, Text, ToolCall, ToolResult
from ...extras import fit_opaque, report_carried
from ...signatures.reasoning_parts import fit_reasoning, fit_signature, settle_reasoning
from ..media.support import fit_media
from .columns import moved_columns

ALLOWED: dict[str, tuple[type, ...]] = {
    "system": (Text, Media, Opaque),
    "user": (Text, Media, Opaque),
    "assistant": (Text, ToolCall, Reasoning, Media, Opaque),
    "tool": (ToolResult, Opaque),
}
FREEFORM_KEY = "input"
EMPTY = "(empty)"


def fit_messages(messages: Sequence[Message], unusual: Sequence[int], writing: Writing) -> list[Message]:
    fitted = list(messages)
    emptied = False
    for index in unusual:
        message = fitted[index] = fit_message(messages[index], writing)
        if not (message.parts or writing.rules.stores or _says_more(message, writing)):
            if message.role == "user" and _keeps_turns_apart(messages, index):
                writing.report(message, "text_added", "info", "an empty user turn got a placeholder")
                fitted[index] = writing.changed(message, parts=[Text(EMPTY)])
            else:
                emptied = True
    return [message for message in fitted if message.parts or _says_more(message, writing)] if emptied else fitted


def _says_more(message: Message, writing: Writing) -> bool:
    """Whether it carries content that only its own format has, such as the id of a spoken answer."""
    own = writing.own(message)
    return message.role == "assistant" and any(own.get(key) for key in writing.format.coverage.stands_for_messages)


def _keeps_turns_apart(messages: Sequence[Message], index: int) -> bool:
    """Without this user turn, the model would go on with its own last one."""
    before = messages[index - 1].role if index else "system"
    return before in ("system", "assistant") and (index + 1 == len(messages) or messages[index + 1].role == "assistant")


def fit_message(message: Message, writing: Writing) -> Message:
    rules = writing.rules
    changes: Json = {}
    if message.provider_options:
        if writing.format.weights:
            message = writing.changed(message, provider_options=moved_columns(message.provider_options, writing))
        report_carried(message, writing)
    if message.name and (name := _fit_name(message.name, message, writing)) != message.name:
        changes["name"] = name
    if message.phase and not rules.phases:
        report_phase(message, writing)
    if message.prefix:  # set again, where the target has the flag, once the last message is known
        changes["prefix"] = False
    parts = fit_parts(message.parts, ALLOWED[message.role], message, writing)
    if message.role == "assistant" and Reasoning in map(type, message.parts):
        parts = settle_reasoning(message, parts, writing)
    if parts is not message.parts:
        changes["parts"] = parts
    return writing.changed(message, **changes) if changes else message


def _fit_name(name: str, message: Message, writing: Writing) -> str | None:
    rules = writing.rules
    if name == AUTO_SUMMARY_TAG:  # the application's mark, which is kept in a record and not sent to a model
        if rules.stores:
            writing.report(message, "unsupported", "behaviour", f"{writing.format.name} cannot mark a summary")
        return name if writing.format.http is None or (rules.message_names and writing.transcript) else None
    if not rules.message_names:
        writing.report(message, "unsupported", "behaviour", f"{writing.format.name} has no names on messages")
        return None
    if (plain := re.sub(r"[\s<|\\/>]", "_", name)) != name:
        writing.report(message, "setting_changed", "info", "a message's name may not hold spaces or any of <|\\/>")
    return plain


def fit_parts(parts: Sequence[Part], allowed: tuple[type, ...], message: Message, writing: Writing) -> Sequence[Any]:
    """The same list if nothing had to change."""
    fitted: list[Any] = []
    same = True
    for part in parts:
        kind = type(part)
        if kind not in allowed:
            where = f"a {message.role} message" if parts is message.parts else "a tool's output"
            raise writing.error(
                f"{where} cannot hold a {part.__struct_config__.tag} part", writing.places.of(part, message)
            )
        new = _FITTERS[kind](part, message, writing)
        if new is None:
            _move_mark(part, fitted, writing)
            if part.provider_options and getattr(part, "text", None) == "":  # its own end goes unreported
                report_carried(part, writing)
        else:
            if part.provider_options and type(new) is kind:
                report_carried(part, writing)
            fitted.append(new)
        if new is not part:
            same = False
    return parts if same else fitted


def _move_mark(dropped: Any, earlier: list[Any], writing: Writing) -> None:
    if mark := getattr(dropped, "cache", None):
        movable = bool(earlier) and hasattr(earlier[-1], "cache")
        writing.report(
            dropped, "cache_changed", "info" if movable else "behaviour", "the part that held a cache mark was dropped"
        )
        if movable:
            earlier[-1] = writing.changed(earlier[-1], cache=mark)


def report_phase(thing: Any, writing: Writing) -> None:
    writing.report(thing, "unsupported", "info", f"{writing.format.name} does not tell commentary from the answer")


def _fit_text(part: Text, message: Message, writing: Writing) -> Text | None:
    rules = writing.rules
    if part.signature:
        part = fit_signature(part, writing)
    if not part.text:
        return (
            part
            if part.signature or (rules.blank_text and message.role == "user" and len(message.parts) == 1)
            else None
        )
    if not rules.blank_text and part.text.isspace():
        writing.report(part, "empty_dropped", "info", f"{writing.format.name} refuses blank text")
        return None
    if part.phase and not rules.phases:
        report_phase(part, writing)
    return fit_citations(part, writing, portable=False) if part.citations else part


def is_stand_in(citation: Citation) -> bool:
    """Claude looks a page up by an index. Another vendor's citation, as it was written for a client, has none."""
    return any(options.get("encrypted_index") == "" for options in (citation.provider_options or {}).values())


def fit_citations(part: Text, writing: Writing, *, portable: bool) -> Text:
    """Keep those that the target wrote itself, and, if `portable`, any whose source it can name."""
    kept: list[Citation] = []
    for index, citation in enumerate(part.citations or ()):
        path = writing.places.of(citation) or writing.places.of(part)
        if writing.reading.format.name == NEUTRAL:
            path += f"/citations/{index}"
        is_named = citation.url or (citation.passage and writing.format.cites_blocks)
        if (writing.own(citation) and not is_stand_in(citation)) or (portable and is_named):
            kept.append(citation)
            if citation.quote and not writing.format.cites_blocks:
                writing.report_at(
                    path, "citation_dropped", "info", f"{writing.format.name} has no place for a quotation"
                )
            if citation.provider_options:
                report_carried(citation, writing, place=path)
        else:
            message = f"{writing.format.name} has no place for this citation"
            writing.report_at(path, "citation_dropped", "content" if writing.is_reply else "info", message)
    return part if len(kept) == len(part.citations or ()) else writing.changed(part, citations=kept or None)


def _fit_call(call: ToolCall, message: Message, writing: Writing) -> ToolCall:
    if call.signature:
        call = fit_signature(call, writing)
    return wrap_freeform(call, writing) if call.freeform and not writing.rules.freeform_tools else call


def wrap_freeform(call: ToolCall, writing: Writing) -> ToolCall:
    writing.report(call, "tool_wrapped", "info", f"a call's raw text became the argument `{FREEFORM_KEY}`")
    return writing.changed(call, freeform=False, arguments={FREEFORM_KEY: call.arguments})


def _fit_result(result: ToolResult, message: Message, writing: Writing) -> ToolResult:
    rules, output = writing.rules, result.output
    changes: Json = {}
    if result.output_provider_options:
        report_carried(result, writing, "output_provider_options")
    if not isinstance(output, str):
        output = fit_parts(output, ALLOWED["user"], message, writing) or ""
    elif output.isspace() and not rules.blank_text:
        writing.report(result, "empty_dropped", "info", f"{writing.format.name} refuses blank text")
        output = ""
    if result.output_type == "execution-denied":
        if not rules.denials:
            output, changes["output_type"] = f"The call was denied{': ' if output else '.'}{output}", "error-text"
    elif result.is_error and not rules.error_flag:
        writing.report(result, "error_as_text", "info", f"{writing.format.name} has no error flag, so the text says it")
        output, changes["output_type"], changes["is_error"] = _as_error(output), None, False
    elif result.is_error and not output and not rules.blank_text:
        writing.report(result, "text_added", "info", "an error result needs content")
        output = "Error"
    return result if output is result.output and not changes else writing.changed(result, output=output, **changes)


def _as_error(output: Any) -> Any:
    if not isinstance(output, str):
        return [Text("Error:"), *output]
    return output if output[:5].lower() == "error" else f"Error: {output}" if output else "Error"


_FITTERS: dict[type, Callable[[Any, Message, Writing], Part | None]] = {
    Text: _fit_text,
    ToolCall: _fit_call,
    ToolResult: _fit_result,
    Reasoning: fit_reasoning,
    Media: fit_media,
    Opaque: lambda part, message, writing: fit_opaque(part, writing),
}
