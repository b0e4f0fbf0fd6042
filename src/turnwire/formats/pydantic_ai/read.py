"""A request is as many messages as it has prompts and runs of results. A response is one."""

from itertools import pairwise
from typing import Any

from msgspec.structs import force_setattr, replace

from turnwire_types import pydantic_ai as wire

from ...codec.values import dumps
from ...mapping import Reading
from ...mapping.hints import AS_INSTRUCTIONS, INSTRUCTED
from ...mapping.turns import Joins, count_leading_system
from ...model.message import lift_phase
from ...model.neutral import Message, Part, Reasoning, Role, Signature, Text, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI, sign
from .._shared import frameworks
from .._shared.item_ids import keep_item_id
from . import items

ASKING: tuple[Role, ...] = ("system", "user", "tool")
JOINS: Joins = {"system": ASKING, "user": ASKING, "tool": ASKING, "assistant": ()}
REDACTED = ("redacted_thinking", "redacted_content")
FIELD_NAMES = ("content", "reasoning", "reasoning_content")
"""As the id of reasoning, these name the field of Chat Completions that held it."""
NO_DETAILS = wire.Details()


def read(history: list[wire.Message], reading: Reading, at: str) -> list[Message]:
    """Every request repeats the instructions. The model gets the latest, after the system prompt."""
    last = max((index for index, item in enumerate(history) if item.instructions), default=None)
    latest = None if last is None else history[last].instructions

    def read_message(item: wire.Message, reading: Reading) -> list[Message]:
        if item.kind not in ("request", "response"):
            raise reading.error("expected `request` or `response`", item, "/kind")
        messages = _read_request(item, reading) if item.kind == "request" else [_read_response(item, reading)]
        if item.instructions == latest and latest:
            reading.hint(messages[0], INSTRUCTED)
        elif item.instructions:
            reading.carry(messages[0], {"instructions": item.instructions})
        return messages

    messages = frameworks.read_groups(history, read_message, reading, at, JOINS)
    if latest:
        system = reading.place(Message("system", [Text(latest)]), f"{at}/{last}/instructions")
        messages.insert(count_leading_system(messages), reading.hint(system, AS_INSTRUCTIONS))
    return messages


def _read_request(item: wire.Message, reading: Reading) -> list[Message]:
    messages: list[Message] = []
    results: list[Part] = []
    for part, made in zip(item.parts, reading.each(item.parts, _read_asked, item, "/parts"), strict=True):
        if type(made) is not ToolResult:
            role: Role = "system" if part.part_kind == "system-prompt" else "user"
            messages.append(Message(role, made if type(made) is list else [made]))
        elif messages and messages[-1].parts is results:
            results.append(made)
        else:
            messages.append(Message("tool", results := [made]))
    return messages or [Message("user", [])]


def _read_asked(part: wire.Part, reading: Reading) -> Any:
    """A prompt is a list, since it can be several parts."""
    kind, content = part.part_kind, part.content
    if kind == "tool-return" or (kind == "retry-prompt" and part.tool_name):
        return _read_result(part, reading)
    if kind == "system-prompt":
        return Text(_text(part, reading))
    if kind == "user-prompt":
        return (items.read(part, reading) if type(content) is list else [Text(_text(part, reading))]) or [Text("")]
    if kind in ("retry-prompt", "retry-feedback") and content:
        return [Text(content if type(content) is str else dumps(content))]
    return _opaque(part, reading)


def _read_result(part: wire.Part, reading: Reading) -> ToolResult:
    id, content = frameworks.answered_id(part.tool_call_id, part.tool_name, reading), part.content
    failed = part.part_kind == "retry-prompt" or part.outcome in ("failed", "retried")
    if any(map(items.is_file, content if type(content) is list else [content])):
        return ToolResult(id, items.read(part, reading, is_result=True), failed, tool_name=part.tool_name or None)
    result = frameworks.read_result(id, "" if content is None else content, part.tool_name, failed=failed)
    return replace(result, output_type="execution-denied", is_error=True) if part.outcome == "denied" else result


def _read_response(item: wire.Message, reading: Reading) -> Message:
    def read_part(part: wire.Part, reading: Reading) -> Part:
        provider = part.provider_name or item.provider_name
        return _read_said(part, frameworks.issuer_of(provider, item.model_name, reading), reading)

    parts = reading.each(item.parts, read_part, item, "/parts")
    for (source, earlier), (_, later) in pairwise(zip(item.parts, parts, strict=True)):
        # Older histories hold Gemini's signature on the reasoning before the part that was signed.
        signature: Any = getattr(earlier, "signature", None)
        if source.signature and signature and signature.issuer == GOOGLE and type(later) in (Text, ToolCall):
            force_setattr(later, "signature", sign(GOOGLE, signature.value, getattr(later, "text", "")))
            force_setattr(earlier, "signature", None)
    lift_phase(message := Message("assistant", parts))
    return message


def _read_said(part: wire.Part, issuer: str, reading: Reading) -> Part:
    details, kind = part.provider_details or NO_DETAILS, part.part_kind
    id, thought = part.id if issuer == OPENAI else None, details.thought_signature or None
    if kind == "text":
        text = _text(part, reading)
        return keep_item_id(Text(text, None, sign(GOOGLE, thought, text), phase=details.phase or None), id, reading)
    if kind == "thinking":
        text = _text(part, reading) or "\n\n".join(details.raw_content or ())
        return Reasoning(text, sign(GOOGLE, thought, text) or _signature(part, issuer, text))
    if kind == "tool-call":
        if not part.tool_name:
            raise reading.error("a call needs its `tool_name`", part, "/tool_name")
        call_id = frameworks.calls_of(reading).call_id(part.tool_name, part.tool_call_id)
        arguments, namespace = frameworks.read_arguments(part.args), details.namespace or None
        call = ToolCall(call_id, part.tool_name, arguments, None, sign(GOOGLE, thought), namespace=namespace)
        return keep_item_id(call, id, reading)
    if kind == "file" and (file := items.read_file(part.content)):
        return replace(file, signature=sign(GOOGLE, thought))
    return _opaque(part, reading)


def _signature(part: wire.Part, issuer: str, text: str) -> Signature | None:
    issuer = issuer or (OPENAI if (part.id or "").startswith("rs_") else ANTHROPIC)
    id = part.id if issuer == OPENAI and part.id not in FIELD_NAMES else None
    return sign(issuer, part.signature or None, text, redacted=part.id in REDACTED, id=id or None)


def _text(part: wire.Part, reading: Reading) -> str:
    if type(part.content) is not str:
        raise reading.error("expected text", part, "/content")
    return part.content


def _opaque(part: wire.Part, reading: Reading) -> Part:
    said = part.content if part.part_kind in ("compaction", "capability") else part.transcript
    return reading.opaque(part, said if type(said) is str else None)
