"""Read messages. A call can stand in the content, in `tool_calls` and in `additional_kwargs` at once."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr, replace

from turnwire_types import langchain as wire

from ...codec.values import dumps, quote
from ...mapping import Reading
from ...mapping.hints import IN_CONTENT, WRAPPER
from ...mapping.opaque import members
from ...mapping.reading import read_mark
from ...model.message import lift_phase
from ...model.neutral import Message, Opaque, Part, Reasoning, Role, Text, ToolCall, ToolResult
from ...model.signatures import GOOGLE, OPENAI, sign
from .._shared import frameworks
from .._shared.item_ids import keep_item_id
from . import blocks

ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("human", "user"), "user"),
    **dict.fromkeys(("ai", "assistant"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
NO_ADDITIONS = wire.Additions()


def read(items: list[wire.Message], reading: Reading, at: str) -> list[Message]:
    return frameworks.read_groups(items, _read_message, reading, at, frameworks.APART_ALWAYS)


def _read_message(item: wire.Message, reading: Reading) -> list[Message]:
    wrapper = "data" if item.data else "kwargs" if item.kwargs else ""
    fields, at = item.data or item.kwargs or item, wrapper and "/" + wrapper
    label = item.id[-1] if type(item.id) is list and item.id else item.type or "chat"
    kind = label.removesuffix("Chunk").removesuffix("Message").lower()
    role = ROLES.get(fields.role or "", "user" if fields.role else None) if kind in ("chat", "generic") else None
    if not (role := role or ROLES.get(kind)):
        raise reading.error(f"{quote(label)} is not a type of message that a model reads", item, "/type")
    if fields.content is UNSET and not wrapper:
        raise reading.error("a message needs its `content`", item, "/content")
    id, name = fields.id if type(fields.id) is str else None, fields.name or None
    if role == "assistant":
        messages = [Message(role, _Turn(item, fields, at, reading).parts(), id=id, name=name)]
        lift_phase(messages[0])
    elif role == "tool":
        text = fields.content or ""
        output = text if isinstance(text, str) else _read_blocks(item, fields, at, _read_output, reading)
        call_id = frameworks.answered_id(fields.tool_call_id, name, reading)
        messages = [Message(role, [ToolResult(call_id, output, fields.status == "error", None, name)], id=id)]
    else:
        name = name or (fields.role if fields.role and fields.role not in ROLES else None)
        parts = _read_blocks(item, fields, at, _read_asked, reading)
        messages = frameworks.split_results(role, parts, id=id, name=name)
    if wrapper != "data":
        reading.hint(messages[0], WRAPPER, wrapper)
    return messages


def _read_blocks(item: wire.Message, fields: Any, at: str, read: Any, reading: Reading) -> list[Any]:
    if type(fields.content) is not list:
        return [Text(fields.content or "")]
    content = [wire.Block(type="text", text=block) if type(block) is str else block for block in fields.content]
    return reading.content(content, read, item, at + "/content")


def _read_output(block: wire.Block, reading: Reading) -> Part:
    """A tool can put any object in its list, and the model is to see it."""
    part = blocks.read_content(block, reading)
    return replace(part, text=dumps(part.value)) if type(part) is Opaque else part


def _read_asked(block: wire.Block, reading: Reading) -> Part:
    if block.type != "tool_result":
        return blocks.read_content(block, reading)
    output = block.content or ""
    if type(output) is not str:
        is_text = type(output) is list and all(members(piece).get("type") == "text" for piece in output)
        if not is_text:
            return reading.opaque(block, dumps(output))
        output = blocks.summary(output)
    id = frameworks.answered_id(block.tool_use_id, None, reading)
    return reading.hint(ToolResult(id, output, bool(block.is_error), read_mark(block.cache_control)), IN_CONTENT)


class _Turn:
    """The model's message. Its list of calls has the last word on them, and its content on where they stand."""

    def __init__(self, item: wire.Message, fields: Any, at: str, reading: Reading) -> None:
        self.item, self.fields, self.at, self.reading = item, fields, at, reading
        self.more: wire.Additions = fields.additional_kwargs or NO_ADDITIONS
        about = fields.response_metadata or {}
        model = about.get("model_name") or about.get("model")
        self.issuer = frameworks.issuer_of(about.get("model_provider"), model, reading)
        if not self.issuer and self.more.call_signatures:
            self.issuer = GOOGLE
        self.calls: dict[Any, tuple[wire.Call, str]] = {}
        for key in ("tool_calls", "invalid_tool_calls"):
            for index, call in enumerate(getattr(fields, key) or ()):
                if key == "tool_calls" and not call.name:
                    raise reading.error("a call needs its `name`", item, f"{at}/{key}/{index}/name")
                id = call.id if call.id and call.id not in self.calls else len(self.calls)
                self.calls[id] = call, f"{at}/{key}/{index}"

    def parts(self) -> list[Part]:
        reading, is_listed = self.reading, bool(self.calls)
        parts = _read_blocks(self.item, self.fields, self.at, self._block, reading) if self.fields.content else []
        if Reasoning not in map(type, parts):
            parts[:0] = self._reasoning()
        if self.more.refusal:
            parts.append(Text(self.more.refusal, refusal=True))
        for call, at in self.calls.values():
            parts.append(made := self._call(call.id, call.name, call.args))
            if not reading.keep_spelling:  # which is kept with the message, since the call may be written twice
                reading.place(made, at, self.item)
        if not is_listed and ToolCall not in map(type, parts):
            for raw in map(members, self.more.tool_calls or [{"function": self.more.function_call}]):
                if function := members(raw.get("function")):
                    parts.append(self._call(raw.get("id"), function.get("name"), function.get("arguments")))
        return parts

    def _reasoning(self) -> list[Reasoning]:
        given = self.more.reasoning_content or self.more.reasoning
        if type(given) is not dict:
            return [Reasoning(given)] if type(given) is str and given else []
        text = blocks.summary(given.get("summary"))
        value, id = (found if type(found := given.get(key)) is str else None for key in ("encrypted_content", "id"))
        return [Reasoning(text, sign(self.issuer or OPENAI, value, text, id=id))]

    def _block(self, block: wire.Block, reading: Reading) -> Part:
        if block.type in blocks.THOUGHTS:
            return blocks.read_reasoning(block, self.issuer)
        if block.type not in blocks.CALLS:
            part = blocks.read_content(block, reading)
            return blocks.read_unmapped(block, reading) if type(part) is Opaque else part
        id, extras = block.call_id or block.id, block.extras or blocks.NOTHING
        arguments = block.args or block.input or block.arguments or block.partial_json or None
        listed = self.calls.pop(id, (wire.Call(name=block.name, args=arguments),))[0]
        call = self._call(id, listed.name, listed.args)
        force_setattr(call, "signature", call.signature or sign(GOOGLE, extras.signature or None))
        force_setattr(call, "namespace", block.namespace or extras.namespace or None)
        force_setattr(call, "cache", read_mark(block.cache_control))
        return keep_item_id(call, block.id if block.call_id else extras.item_id, reading)

    def _call(self, id: Any, name: Any, arguments: Any) -> ToolCall:
        id, name = str(id or ""), str(name or "unknown")  # an invalid call may lack both
        signature = sign(GOOGLE, (self.more.call_signatures or {}).get(id))
        call_id = frameworks.calls_of(self.reading).call_id(name, id)
        call = ToolCall(call_id, name, frameworks.read_arguments(arguments), None, signature)
        return keep_item_id(call, (self.more.item_ids or {}).get(id), self.reading)
