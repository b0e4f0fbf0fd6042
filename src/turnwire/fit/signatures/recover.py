"""Put the signatures that came back in carriers where they were issued."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...mapping.writing import Writing
from ...model.carriers import Header, signature_of, unpack, unpack_step
from ...model.neutral import Media, Message, Reasoning, Signature, Text, ToolCall, ToolResult
from ...model.signatures import CARRIER, GOOGLE, ID_SEPARATOR, sign
from ..walk import map_parts
from .carry import alias_of

Opened = tuple[Reasoning, Header, Signature]


def _has_carrier(message: Message) -> bool:
    for part in message.parts:
        if (signature := getattr(part, "signature", None)) and signature.issuer == CARRIER:
            return True
    return False


def _recover(message: Message, writing: Writing) -> Message:
    items = [item for part in _open_steps(message, writing) for item in _open(part, writing)]
    if any(type(item) is tuple and (item[1].text_before or item[1].calls_before) for item in items):
        items = _interleave(items, writing)
    parts: list[Any] = []
    by_call: dict[str | None, Opened] = {}
    for item in items:
        if type(item) is not tuple:
            parts.append(item)
            continue
        if item[0].text and item[1].owner != "reasoning":  # a stream's reader took it for the end of that reasoning
            parts.append(item[0])
        if item[1].owner == "call":
            by_call[item[1].id] = item
        elif item[1].owner != "place":
            _attach(item, parts, writing)
    for index, part in enumerate(parts):
        if type(part) is ToolCall and (opened := by_call.pop(part.id, None)):
            parts[index] = writing.changed(part, signature=opened[2])
    for block, _, _ in by_call.values():
        _report_ownerless(block, writing)
    return writing.changed(message, parts=parts)


def _open_steps(message: Message, writing: Writing) -> Sequence[Any]:
    """The parts, with the carriers on calls opened. Their reasoning is used if the client kept none signed."""
    opened: list[Opened] = []
    parts: list[Any] = []
    for part in message.parts:
        if type(part) is ToolCall and part.signature and part.signature.issuer == CARRIER:
            step = unpack(part.signature.value)
            if step and step[0].owner == "step" and (entries := unpack_step(step[1].value)):
                own = None
                for header, value, text in entries:
                    signature = _as_addressed(header, signature_of(header, value), writing)
                    if header.owner == "call":
                        own = signature
                    else:
                        opened.append((writing.derived(Reasoning(text), part), header, signature))
                part = writing.changed(part, signature=own)
        parts.append(part)
    if not opened or any(type(part) is Reasoning and part.signature for part in parts):
        return parts
    return [*opened, *(part for part in parts if type(part) is not Reasoning)]


def _as_addressed(header: Header, signature: Signature, writing: Writing) -> Signature:
    """A name that tells no vendor reaches whoever answered to it before."""
    vendor = writing.rules.vendor
    if header.alias and vendor and header.alias == alias_of(writing.model):
        return replace(signature, issuer=vendor)
    return signature


def _open(part: Any, writing: Writing) -> list[Any]:
    if not (signature := getattr(part, "signature", None)) or signature.issuer != CARRIER:
        return [part]
    if type(part) is Reasoning and (opened := unpack(signature.value)):
        return [
            (writing.changed(part, signature=None, provider_options=None), opened[0], _as_addressed(*opened, writing))
        ]
    writing.report(part, "signature_dropped", "behaviour", "a signature's carrier is damaged")
    return [writing.changed(part, signature=None, provider_options=None)]


def _interleave(items: list[Any], writing: Writing) -> list[Any]:
    """A chat message holds all reasoning, then all text, then all calls. The headers tell the order."""
    others = [item for item in reversed(items) if type(item) is not tuple]
    ordered: list[Any] = []
    text = calls = 0
    for item in items:
        if type(item) is not tuple:
            continue
        header: Header = item[1]
        waiting: list[Any] = []
        while others and (text < header.text_before or calls < header.calls_before):
            part = others.pop()
            if type(part) is Text and text < header.text_before:
                if len(part.text) > (room := header.text_before - text):
                    others.append(writing.changed(part, text=part.text[room:]))
                    part = writing.changed(part, text=part.text[:room], citations=None, cache=None)
                text += len(part.text)
            elif type(part) is Text:
                waiting.append(part)
                continue
            calls += type(part) is ToolCall
            ordered.append(part)
        others += reversed(waiting)
        ordered.append(item)
    return [*ordered, *reversed(others)]


def _attach(opened: Opened, parts: list[Any], writing: Writing) -> None:
    block, header, signature = opened
    if header.owner == "media":
        index = next((i for i in reversed(range(len(parts))) if type(parts[i]) is Media), None)
        if index is None:
            _report_ownerless(block, writing)
        else:
            parts[index] = writing.changed(parts[index], signature=signature)
    elif header.owner == "text":
        parts.append(writing.derived(Text(_claim(parts, Text, header.length, writing), signature=signature), block))
    else:
        text = _claim(parts, Reasoning, header.length - len(block.text), writing) + block.text
        parts.append(writing.changed(block, text=text, signature=signature))


def _claim(parts: list[Any], kind: type[Text | Reasoning], length: int, writing: Writing) -> str:
    """Take the last `length` characters off the unsigned parts of `kind` that end the list."""
    pieces: list[str] = []
    while length > 0 and parts and type(parts[-1]) is kind and parts[-1].signature is None:
        part = parts.pop()
        if len(part.text) > length:
            parts.append(writing.changed(part, text=part.text[:-length]))
        pieces.append(part.text[-length:])
        length -= len(part.text)
    return "".join(reversed(pieces))


def _report_ownerless(block: Reasoning, writing: Writing) -> None:
    writing.report(block, "signature_dropped", "behaviour", "the part that a signature belongs to did not come back")


def _from_id(part: Any, writing: Writing) -> Any:
    if type(part) is ToolResult and ID_SEPARATOR in part.tool_call_id:
        return writing.changed(part, tool_call_id=part.tool_call_id.partition(ID_SEPARATOR)[0])
    if type(part) is not ToolCall or ID_SEPARATOR not in part.id:
        return part
    id, _, signature = part.id.partition(ID_SEPARATOR)
    writing.report(part, "id_rewritten", "info", "a signature was taken off the end of the id")
    return writing.changed(part, id=id, signature=part.signature or sign(GOOGLE, signature))


def recover_all(messages: Sequence[Message], writing: Writing) -> list[Message]:
    recovered = []
    for message in messages:
        if _has_carrier(message):
            message = _recover(message, writing)
        recovered.append(map_parts(message, lambda part, _: _from_id(part, writing), writing))
    return recovered
