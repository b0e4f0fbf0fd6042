"""Write messages as `messages_to_dict` does, with the standard blocks, which every integration takes."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, to_builtins

from turnwire_types import langchain as wire

from ...mapping import Writing, optional
from ...mapping.hints import IN_CONTENT, WRAPPER
from ...mapping.opaque import members
from ...model import media
from ...model.neutral import Media, Message, Opaque, Reasoning, Text, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI
from .._shared import frameworks
from .._shared.item_ids import RESPONSES, item_id
from .blocks import NOTHING

TYPES = {"system": "system", "user": "human", "assistant": "ai", "tool": "human"}


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    written = []
    for group in frameworks.groups(messages, writing, frameworks.APART_ALWAYS):
        first, parts = group[0], [part for message in group for part in message.parts]
        if first.role == "assistant":
            nodes = [_write_turn(first, writing)]
        elif first.role == "tool" and not any(IN_CONTENT in writing.own(part) for part in parts):
            nodes = [_write_result(part, writing) for part in parts if type(part) is ToolResult]
        else:
            nodes = [_fields(TYPES[first.role], writing.content(parts, _write_block), first.name)]
        for fields in nodes[:1]:
            fields.id = first.id
            written.append(_wrap(fields, first, writing))
        written += [wire.Message(type=fields.type, data=fields) for fields in nodes[1:]]
    return written


def _fields(kind: str, content: Any, name: str | None, **more: Any) -> wire.Fields:
    additions = wire.Additions()
    return wire.Fields(
        type=kind, id=None, content=content, name=name, additional_kwargs=additions, response_metadata={}, **more
    )


def _wrap(fields: wire.Fields, message: Message, writing: Writing) -> Any:
    """Only a history that is unchanged returns in another wrapper, since no loader takes a mixture."""
    own = writing.own(message)
    wrapper = own.get(WRAPPER, "data")
    for key in members(own.get(wrapper) if wrapper else own).keys() & {"artifact", "usage_metadata"}:
        setattr(fields, key, UNSET)  # a null would take the place of what is carried
    if wrapper == "data":
        return writing.restore(wire.Message(type=fields.type, data=fields), message)
    node = writing.restore(wire.Message(type="constructor", kwargs=fields) if wrapper else fields, message)
    if writing.verbatim:
        return node
    plain = to_builtins(node)
    plain = plain.get("kwargs", plain)
    return {"type": plain.get("type", fields.type), "data": plain}


def _write_result(result: ToolResult, writing: Writing) -> wire.Fields:
    output = result.output if isinstance(result.output, str) else writing.content(result.output, _write_block)
    status = "error" if result.is_error else "success"
    return _fields("tool", output, result.tool_name, tool_call_id=result.tool_call_id, artifact=None, status=status)


def _write_turn(message: Message, writing: Writing) -> wire.Fields:
    calls, aside = [_write_call(call) for call in message.tool_calls], _unsigned_thoughts(message, writing)
    parts = [part for part in message.parts if part not in aside] if aside else message.parts
    valid, invalid = ([call for call in calls if (call.type == "tool_call") is wanted] for wanted in (True, False))
    fields = _fields("ai", "", message.name, tool_calls=valid, invalid_tool_calls=invalid, usage_metadata=None)
    signed = {call.id: call.signature.value for call in message.tool_calls if call.signature}
    thought = "\n\n".join([part.text for part in aside])
    fields.additional_kwargs = wire.Additions(call_signatures=signed or UNSET, reasoning_content=thought or UNSET)

    def write_block(part: Any, writing: Writing) -> Any:
        return _write_block(part, writing, message)

    said = parts[: len(parts) - len(calls)]
    if len(said) < 2 and not (message.phase or any(map(_needs_block, parts))) and ToolCall not in map(type, said):
        fields.content = writing.content(said, write_block) if said else ""
    else:
        fields.content = writing.each(parts, write_block)
        fields.response_metadata = {"output_version": "v1"}
    hosted = (OPENAI if part.format == RESPONSES else part.format for part in parts if _is_hosted(part, writing))  # type: ignore[union-attr]
    if provider := frameworks.signer_of(parts) or next(hosted, None):  # it sends these to no other provider
        named = {"model_provider": "google_genai" if provider == GOOGLE else provider}
        fields.response_metadata = (fields.response_metadata or {}) | named
    return fields


def _unsigned_thoughts(message: Message, writing: Writing) -> list[Reasoning]:
    """LangChain sends Claude each block of its own message, and it refuses reasoning that lost its signature."""
    own = writing.own(message)
    about = members(members(own.get("data") or own.get("kwargs") or dict(own)).get("response_metadata"))
    if writing.verbatim or about.get("model_provider") != ANTHROPIC:
        return []
    return [part for part in message.parts if type(part) is Reasoning and not part.signature]


def _needs_block(part: Any) -> bool:
    if type(part) is ToolCall:
        return bool(part.namespace or item_id(part))
    return type(part) is not Text or bool(part.signature or part.refusal or part.phase or item_id(part))


def _is_hosted(part: Any, writing: Writing) -> bool:
    return type(part) is Opaque and part.format != writing.format.home


def _write_call(call: ToolCall) -> wire.Call:
    if type(arguments := frameworks.write_arguments(call)) is str:
        return wire.Call(type="invalid_tool_call", id=call.id, name=call.name, args=arguments, error=None)
    return wire.Call(type="tool_call", id=call.id, name=call.name, args=arguments)


def _write_block(part: Any, writing: Writing, turn: Message | None = None) -> Any:
    extras, signature = wire.Detail(), getattr(part, "signature", None)
    match part:
        case Text():
            block = (
                wire.Block(type="refusal", refusal=part.text)
                if part.refusal
                else wire.Block(type="text", text=part.text)
            )
            block.id, block.phase = optional(item_id(part)), optional(part.phase or (turn and turn.phase))
        case Reasoning() if signature and signature.redacted and signature.issuer == ANTHROPIC:
            return wire.Block(type="non_standard", value={"type": "redacted_thinking", "data": signature.value})
        case Reasoning():
            block = wire.Block(type="reasoning", id=optional(signature and signature.id), reasoning=part.text)
            if signature and signature.issuer == OPENAI:
                block.reasoning = part.text or UNSET
                extras.encrypted_content, signature = signature.value or UNSET, None
        case ToolCall():
            call: Any = _write_call(part)
            block, signature = wire.Block(type=call.type, id=call.id, name=call.name, args=call.args), None
            extras.item_id, extras.namespace = optional(item_id(part)), optional(part.namespace)
        case ToolResult():
            block = wire.Block(type="tool_result", tool_use_id=part.tool_call_id, content=part.output_json)
            block.is_error = part.is_error or UNSET
        case Media():
            block = _write_media(part, extras)
        case _:
            return wire.Block(type="non_standard", value=part.value) if _is_hosted(part, writing) else part.value
    if mark := getattr(part, "cache", None):
        block.cache_control = wire.CacheMark(type="ephemeral", ttl=optional(mark.ttl))
    if signature:
        extras.signature = signature.value
    if extras != NOTHING:
        block.extras = extras
    return block


def _write_media(part: Media, extras: wire.Detail) -> wire.Block:
    kind: Any = media.kind_of(part.media_type)
    block = wire.Block(type=kind if kind in ("image", "audio", "video") else "file", context=optional(part.context))
    block.mime_type = UNSET if part.media_type.endswith("*") else part.media_type
    block.base64, block.url, block.file_id = optional(part.data), optional(part.url), optional(part.file_id)
    extras.detail = optional(part.detail)
    if part.text is None:
        extras.filename = optional(part.filename)
    else:
        block.type, block.text, block.title = "text-plain", part.text, optional(part.filename)
    return block
