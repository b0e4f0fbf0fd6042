"""The Messages API."""

import json
from collections.abc import Iterator

from .script import Assistant, Json, Script, User, pieces

MODEL = "claude-sonnet-4-5"
SDK = "anthropic.types", "Message", "RawMessageStreamEvent"
_COUNTS = {"input_tokens": 176, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 1024, "output_tokens": 150}
_USAGE = _COUNTS | {
    "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 0},
    "service_tier": "standard",
}


def request(script: Script) -> Json:
    body: Json = {"model": MODEL, "max_tokens": 8192, "messages": [m for t in script.turns for m in _messages(t)]}
    if script.system:
        body["system"] = script.system
    if script.tools:
        body["tools"] = [
            {"name": t["name"], "description": t["description"], "input_schema": t["parameters"]} for t in script.tools
        ]
    return body | ({"thinking": {"type": "enabled", "budget_tokens": 4096}} if script.reasons else {})


def _messages(turn: User | Assistant) -> list[Json]:
    if isinstance(turn, Assistant):
        results = [{"type": "tool_result", "tool_use_id": f"toolu_{c.id}", "content": c.result} for c in turn.answered]
        said = {"role": "assistant", "content": _blocks(turn)}
        return [said, {"role": "user", "content": results}] if results else [said]
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": turn.image}}
    return [{"role": "user", "content": [image, {"type": "text", "text": turn.text}] if turn.image else turn.text}]


def _blocks(turn: Assistant) -> list[Json]:
    thinking = [{"type": "thinking", "thinking": turn.reasoning, "signature": turn.signature}] if turn.signature else []
    calls = [{"type": "tool_use", "id": f"toolu_{c.id}", "name": c.name, "input": c.arguments} for c in turn.calls]
    return [*thinking, {"type": "text", "text": turn.text}, *calls]


def _stop(turn: Assistant) -> Json:
    return {"stop_reason": "tool_use" if turn.calls else "end_turn", "stop_sequence": None}


def response(turn: Assistant) -> Json:
    head = {"id": f"msg_{turn.id}", "type": "message", "role": "assistant", "model": MODEL}
    return head | {"content": _blocks(turn), **_stop(turn), "usage": _USAGE}


def stream(turn: Assistant) -> Iterator[Json]:
    begun = response(turn) | {"content": [], "stop_reason": None, "usage": _USAGE | {"output_tokens": 1}}
    yield {"type": "message_start", "message": begun}
    for index, block in enumerate(_blocks(turn)):
        empty, deltas = _in_pieces(block)
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": _stop(turn), "usage": _COUNTS}
    yield {"type": "message_stop"}


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    if block["type"] == "text":
        return {"text": ""}, [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
    if block["type"] == "tool_use":
        return {"input": {}}, [
            {"type": "input_json_delta", "partial_json": p} for p in pieces(json.dumps(block["input"]))
        ]
    thoughts = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(block["thinking"])]
    return {"thinking": "", "signature": ""}, [*thoughts, {"type": "signature_delta", "signature": block["signature"]}]
