"""The odd shapes that compatible servers and their clients send."""

from functools import partial

from turnwire_types import anthropic as wire

from ...codec.lenient import Mends
from ...codec.values import Json
from ...mapping.mends import as_object, lone_content


def _reply(reply: Json) -> Json:
    content = reply.get("content")
    if reply.get("type") != "message" or type(content) not in (str, type(None)):
        return {}
    return {"content": [{"type": "text", "text": content}] if content else []}


MENDS: Mends = {
    wire.Message: partial(lone_content, may_be_data=False),
    wire.ToolResultBlock: partial(lone_content, may_be_data=True),
    wire.ToolUseBlock: as_object("input"),
    wire.ServerToolUseBlock: as_object("input"),
    wire.Response: _reply,
}
# What starts in a stream is empty, and some servers leave the empty member out.
EVENT_MENDS: Mends = {
    **MENDS,
    wire.Response: lambda reply: {"content": reply.get("content") or []},
    wire.TextBlock: lambda block: {"text": ""} if block.get("text") is None else {},
    wire.ThinkingBlock: lambda block: {"thinking": ""} if block.get("thinking") is None else {},
    wire.ToolUseBlock: lambda block: as_object("input")(block) | {"id": block.get("id") or ""},
    wire.MessageDelta: lambda event: {"delta": event.get("delta") or {}},
}
