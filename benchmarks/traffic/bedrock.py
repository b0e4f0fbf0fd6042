"""Converse, with stream events as boto3 yields them."""

from collections.abc import Iterator

from .script import Assistant, Json, Script, User, pieces

MODEL = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
SDK = None  # boto3 returns dicts
_METADATA = {
    "usage": {"inputTokens": 176, "outputTokens": 150, "totalTokens": 1350, "cacheReadInputTokens": 1024},
    "metrics": {"latencyMs": 2900},
}


def request(script: Script) -> Json:
    messages: list[Json] = []
    for role, content in (message for turn in script.turns for message in _messages(turn)):
        if messages and messages[-1]["role"] == role:  # Converse insists that the roles alternate
            messages[-1]["content"] += content
        else:
            messages.append({"role": role, "content": content})
    body: Json = {"messages": messages}
    if script.system:
        body["system"] = [{"text": script.system}]
    if script.tools:
        body |= {
            "toolConfig": {"tools": [_tool(tool) for tool in script.tools]},
            "inferenceConfig": {"maxTokens": 8192},
        }
    if script.reasons:
        body["additionalModelRequestFields"] = {"thinking": {"type": "enabled", "budget_tokens": 4096}}
    return body


def _tool(tool: Json) -> Json:
    schema = {"json": tool["parameters"]}
    return {"toolSpec": {"name": tool["name"], "description": tool["description"], "inputSchema": schema}}


def _messages(turn: User | Assistant) -> Iterator[tuple[str, list[Json]]]:
    if isinstance(turn, User):
        image = [{"image": {"format": "png", "source": {"bytes": turn.image}}}] if turn.image else []
        yield "user", [*image, {"text": turn.text}]
        return
    yield "assistant", _blocks(turn)
    for call in turn.answered:
        yield "user", [{"toolResult": {"toolUseId": f"tooluse_{call.id}", "content": [{"text": call.result}]}}]


def _blocks(turn: Assistant) -> list[Json]:
    reasoning = {"reasoningContent": {"reasoningText": {"text": turn.reasoning, "signature": turn.signature}}}
    calls = [{"toolUse": {"toolUseId": f"tooluse_{c.id}", "name": c.name, "input": c.arguments}} for c in turn.calls]
    return [*([reasoning] if turn.signature else []), {"text": turn.text}, *calls]


def _stop(turn: Assistant) -> Json:
    return {"stopReason": "tool_use" if turn.calls else "end_turn"}


def response(turn: Assistant) -> Json:
    return {"output": {"message": {"role": "assistant", "content": _blocks(turn)}}} | _stop(turn) | _METADATA


def stream(turn: Assistant) -> Iterator[Json]:
    yield {"messageStart": {"role": "assistant"}}
    for index, (start, deltas) in enumerate(_in_pieces(turn)):
        at = {"contentBlockIndex": index}
        if start:
            yield {"contentBlockStart": at | {"start": start}}
        yield from ({"contentBlockDelta": at | {"delta": delta}} for delta in deltas)
        yield {"contentBlockStop": at}
    yield {"messageStop": _stop(turn)}
    yield {"metadata": _METADATA}


def _in_pieces(turn: Assistant) -> Iterator[tuple[Json | None, list[Json]]]:
    if turn.signature:
        thoughts = [*({"text": piece} for piece in pieces(turn.reasoning)), {"signature": turn.signature}]
        yield None, [{"reasoningContent": thought} for thought in thoughts]
    yield None, [{"text": piece} for piece in pieces(turn.text)]
    for call in turn.calls:
        start = {"toolUse": {"toolUseId": f"tooluse_{call.id}", "name": call.name}}
        yield start, [{"toolUse": {"input": piece}} for piece in pieces(call.arguments_text)]
