"""The input and output messages of OpenTelemetry's conventions for generative AI."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from turnwire_types import otel as wire

from ...codec.values import Json, loads
from ...mapping import BodyMapping, Codec, FieldCoverage, Reading, Writing, optional
from ...model import media
from ...model.neutral import Media, Message, Part, Reasoning, Request, Role, Signature, Text, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, GOOGLE, sign
from .._shared import frameworks
from .._shared.frameworks import APART_ALWAYS

ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "model", "ai"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
KINDS = {"image": media.IMAGE, "audio": "audio/*", "video": media.VIDEO, "document": media.DOCUMENT}
# A request's attributes by key, in the order of the conversation.
PLACES = {
    "system_instructions": "system_instructions",
    "gen_ai.system_instructions": "span_instructions",
    "messages": "messages",
    "gen_ai.input.messages": "span_input",
    "gen_ai.output.messages": "span_output",
}


def _parse_attributes(span: Json) -> Json:
    """Most exporters can only hold an attribute as its JSON text."""
    texts = {key: span[key] for key in PLACES if type(span.get(key)) is str}
    return {key: value for key, text in texts.items() if type(value := loads(text)) is list}


def _read_request(body: wire.Request, reading: Reading) -> Request:
    messages: list[Message] = []
    for key, name in PLACES.items():
        if reading.findings and key in reading.findings.unknown(body):
            raise reading.error("expected a list or its JSON text, which an exporter may have cut", body, "/" + key)
        if (items := getattr(body, name)) and key.endswith("instructions"):
            messages.append(Message("system", reading.each(items, _read_part, None, "/" + key)))
        elif items:
            messages += _read(items, reading, "/" + key)
    if body == wire.Request():
        raise reading.error("expected `messages` or `gen_ai.input.messages`", body, "/messages")
    return Request(messages)


def _read(items: list[wire.Message], reading: Reading, at: str) -> list[Message]:
    return frameworks.read_groups(items, _read_message, reading, at, APART_ALWAYS)


def _read_message(item: wire.Message, reading: Reading) -> list[Message]:
    role = ROLES[item.role]
    read = {"assistant": _read_model_part, "tool": _read_answer}.get(role, _read_part)
    parts = reading.each(item.parts, read, item, "/parts")
    return frameworks.split_results(role, parts, name=None if role == "tool" else item.name or None)


def _read_model_part(part: Any, reading: Reading) -> Part:
    match part:
        case wire.ReasoningPart():
            return Reasoning(part.content, _signature(part, part.content, reading))
        case wire.ThinkingPart():
            return Reasoning(part.content or "")
        case wire.ToolCallPart() if not part.builtin:
            id, arguments = frameworks.calls_of(reading).call_id(part.name, part.id), part.arguments
            return ToolCall(id, part.name, frameworks.read_arguments(arguments), None, _signature(part, "", reading))
        case wire.ToolResponsePart():  # of a tool that the provider ran
            return reading.opaque(part)
    return _read_part(part, reading)


def _read_answer(part: Any, reading: Reading) -> Part:
    if type(part) is wire.TextPart:  # a result that names no call
        return ToolResult(frameworks.answered_id(None, None, reading), part.content)
    return _read_part(part, reading)


def _read_part(part: Any, reading: Reading) -> Part:
    match part:
        case wire.TextPart():
            return Text(part.content, signature=_signature(part, part.content, reading))
        case wire.ToolResponsePart():
            value = part.result if part.response is UNSET else part.response
            return frameworks.read_result(frameworks.answered_id(part.id, part.name, reading), value, part.name)
        case wire.BlobPart():
            blob = media.from_file_data(part.content, None, None, _media_type(part))
            return replace(blob, signature=_signature(part, "", reading))
        case wire.UriPart():
            return media.from_url(part.uri, _media_type(part))
        case wire.FilePart():
            return frameworks.upload(_media_type(part), part.file_id)
    return reading.opaque(part)


def _media_type(part: Any) -> str:
    return str(part.mime_type or KINDS.get(part.modality, "*/*"))


def _signature(part: Any, text: str, reading: Reading) -> Signature | None:
    is_reasoning = type(part) is wire.ReasoningPart
    if not (part.signature or (is_reasoning and part.signature_id)):
        return None
    issuer = frameworks.issuer_of(part.signature_issuer, None, reading, ANTHROPIC if is_reasoning else GOOGLE)
    if not is_reasoning:
        return sign(issuer, part.signature, text)
    return sign(issuer, part.signature or None, text, redacted=bool(part.redacted), id=part.signature_id or None)


def _write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    """The model's messages alone are output messages, each of which must say why it ended."""
    written, is_output = [], not writing.verbatim and all(message.role == "assistant" for message in messages)
    for group in frameworks.groups(messages, writing, APART_ALWAYS):
        first, parts = group[0], [part for message in group for part in message.parts]
        node = wire.Message(role=first.role, parts=writing.each(parts, _write_part), name=optional(first.name))
        if is_output and "finish_reason" not in writing.own(first):
            node.finish_reason = "tool_call" if first.tool_calls else "stop"
        written.append(writing.restore(node, first))
    return written


def _write_part(part: Part, writing: Writing) -> Any:
    signature = getattr(part, "signature", None)
    signed = {"signature": signature.value or UNSET, "signature_issuer": signature.issuer} if signature else {}
    match part:
        case Text():
            return wire.TextPart(content=part.text, **signed)
        case Reasoning():
            if signature:
                signed |= {"signature_id": optional(signature.id), "redacted": signature.redacted or UNSET}
            return wire.ReasoningPart(content=part.text, **signed)
        case ToolCall():
            return wire.ToolCallPart(id=part.id, name=part.name, arguments=frameworks.write_arguments(part), **signed)
        case ToolResult():
            return wire.ToolResponsePart(id=part.tool_call_id, response=frameworks.write_output(part))
        case Media():
            return _write_media(part, signed)
    return part.value


def _write_media(part: Media, signed: Json) -> Any:
    kind = media.kind_of(part.media_type)
    about: Json = {"modality": kind if kind in KINDS else "document"}
    if not part.media_type.endswith("*"):
        about["mime_type"] = part.media_type
    if part.file_id is not None:
        return wire.FilePart(file_id=part.file_id, **about)
    if part.url is not None:
        return wire.UriPart(uri=part.url, **about)
    return wire.BlobPart(content=part.data or "", **about, **signed)


SIGNED = "signature signature_issuer"
COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: " ".join(PLACES.values()),
        wire.Message: "role parts name",
        wire.TextPart: f"content {SIGNED}",
        wire.ReasoningPart: f"content {SIGNED} signature_id redacted",
        wire.ThinkingPart: "content",
        wire.ToolCallPart: f"id name arguments {SIGNED}",
        wire.ToolResponsePart: "id name response result",
        wire.BlobPart: f"content modality mime_type {SIGNED}",
        wire.UriPart: "uri modality mime_type",
        wire.FilePart: "file_id modality mime_type",
    },
    quiet="finish_reason modality signature_id",
)

FORMAT = frameworks.history_format(
    "otel",
    wire,
    replace(frameworks.RULES, message_names=True),
    COVERAGE,
    _read,
    _write,
    request=BodyMapping(
        Codec(wire.Request, mends={wire.Request: _parse_attributes}),
        _read_request,
        lambda request, writing: wire.Request(messages=_write(request.messages, writing)),
    ),
)
