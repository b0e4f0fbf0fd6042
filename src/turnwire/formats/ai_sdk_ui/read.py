"""An assistant's message is read as `convertToModelMessages` reads it: each step, and then that step's results."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr, replace

from turnwire_types import ai_sdk_ui as wire

from ...mapping import Reading
from ...mapping.hints import UNMARKED
from ...mapping.turns import Joins
from ...model import media
from ...model.message import lift_phase
from ...model.neutral import Media, Message, Part, Reasoning, Text, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, sign
from .._shared import frameworks
from .._shared.item_ids import keep_item_id
from .._shared.sdk_options import Options

JOINS: Joins = {"system": (), "user": (), "assistant": ("tool",), "tool": ("tool", "assistant")}
STEP = wire.Part(type="step-start")


def read(items: list[wire.Message], reading: Reading, at: str) -> list[Message]:
    return frameworks.read_groups(items, _read_message, reading, at, JOINS)


def _read_message(item: wire.Message, reading: Reading) -> list[Message]:
    if item.role == "assistant":
        messages = _read_steps(item, reading)
    else:
        files = [
            media.from_url(file.url, file.content_type or "*/*", filename=file.name or None)
            for file in item.experimental_attachments or ()
        ]
        messages = [Message(item.role, [*reading.each(item.parts, _read_part, item, "/parts"), *files])]
    force_setattr(messages[0], "id", item.id or None)
    return messages


def _read_steps(item: wire.Message, reading: Reading) -> list[Message]:
    steps: list[tuple[bool, list[Part], list[Part]]] = [(False, [], [])]
    for index, part in enumerate(item.parts):
        if part.type == STEP.type:
            is_bare = part == STEP and not (reading.findings and reading.findings.unknown(part))
            steps.append((is_bare, [], []))
            if is_bare:
                continue
        _, said, results = steps[-1]
        said.append(made := reading.one(part, _read_model_part, item, f"/parts/{index}"))
        if type(made) is ToolCall and (result := _read_result(part, made)):
            results.append(reading.place(result, "/state" if part.output is UNSET else "/output", part))
    messages = []
    for is_marked, said, results in [step for step in steps if step[1]] or steps[-1:]:
        lift_phase(step := Message("assistant", said))
        messages.append(step if is_marked else reading.hint(step, UNMARKED))
        if results:
            messages.append(Message("tool", results))
    return messages


def _read_model_part(part: wire.Part, reading: Reading) -> Part:
    if part.type == "reasoning":
        text = part.text or part.reasoning or ""
        return Reasoning(
            text, Options(part.provider_metadata).reasoning_signature(text) or _older_signature(part, text)
        )
    if old := part.tool_invocation:
        if old.state == "partial-call":
            return reading.opaque(part)
        return ToolCall(old.tool_call_id, old.tool_name, frameworks.read_arguments(old.args))
    name = part.tool_name if part.type == "dynamic-tool" else part.type.startswith("tool-") and part.type[5:]
    if not name or part.provider_executed or part.state == "input-streaming":
        return _read_part(part, reading)
    if not part.tool_call_id:
        raise reading.error("a tool's part needs a `toolCallId`", part, "/toolCallId")
    given = Options(part.call_provider_metadata)
    arguments = frameworks.read_arguments(part.raw_input if part.input in (None, UNSET) else part.input)
    namespace = given.openai.namespace or None
    call = ToolCall(part.tool_call_id, name, arguments, given.cache, given.google_signature(), namespace=namespace)
    return keep_item_id(call, given.openai.item_id, reading)


def _older_signature(part: wire.Part, text: str) -> Any:
    if not part.details or len(part.details) > 1:
        return None
    (detail,) = part.details
    return sign(ANTHROPIC, detail.signature or detail.data or None, text, redacted=bool(detail.data))


def _read_result(part: wire.Part, call: ToolCall) -> ToolResult | None:
    if old := part.tool_invocation:
        return None if old.result is UNSET else frameworks.read_result(call.id, old.result, call.name)
    if part.state == "output-available":
        return frameworks.read_result(call.id, part.output, call.name)
    if part.state == "output-error":
        return frameworks.read_result(call.id, part.error_text, call.name, failed=True)
    if part.state == "output-denied" or (part.approval and part.approval.approved is False):
        reason = part.approval.reason if part.approval else ""
        return ToolResult(call.id, reason or "", tool_name=call.name, output_type="execution-denied")
    return None


def _read_part(part: wire.Part, reading: Reading) -> Part:
    given = Options(part.provider_metadata)
    if part.type == "text":
        if part.text is UNSET:
            raise reading.error("a text part needs its `text`", part, "/text")
        text = Text(part.text, given.cache, given.google_signature(part.text), phase=given.openai.phase or None)
        return keep_item_id(text, given.openai.item_id, reading)
    if part.type == "file" and (file := _read_file(part)):
        detail, signature = given.openai.image_detail or None, given.google_signature()
        return replace(file, filename=part.filename or None, detail=detail, cache=given.cache, signature=signature)
    return reading.opaque(part)


def _read_file(part: wire.Part) -> Media | None:
    media_type = part.media_type or part.mime_type or "*/*"
    media_type += "" if "/" in media_type else "/*"
    if part.provider_reference:
        (owner, id), *others = part.provider_reference.items()
        return Media(media_type, file_id=id, file_owner=owner, other_uploads=dict(others) or None)
    if part.url:
        return media.from_url(part.url, media_type)
    return Media(media_type, part.data) if type(part.data) is str else None
