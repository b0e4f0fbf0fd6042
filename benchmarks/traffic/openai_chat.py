"""Chat Completions. It has no signed reasoning."""

from collections.abc import Iterator

from .script import Assistant, Call, Json, Script, User, pieces

MODEL = "gpt-5"
SDK = "openai.types.chat", "ChatCompletion", "ChatCompletionChunk"
_USAGE = {
    "prompt_tokens": 1200,
    "completion_tokens": 150,
    "total_tokens": 1350,
    "prompt_tokens_details": {"cached_tokens": 1024, "audio_tokens": 0},
    "completion_tokens_details": {"reasoning_tokens": 64, "audio_tokens": 0},
}


def request(script: Script) -> Json:
    system = [{"role": "system", "content": script.system}] if script.system else []
    body: Json = {"model": MODEL, "messages": system + [m for turn in script.turns for m in _messages(turn)]}
    if script.tools:
        body |= {"tools": [{"type": "function", "function": t} for t in script.tools], "max_completion_tokens": 8192}
    return body | ({"reasoning_effort": "medium"} if script.reasons else {})


def _messages(turn: User | Assistant) -> list[Json]:
    if isinstance(turn, Assistant):
        results = [{"role": "tool", "tool_call_id": f"call_{c.id}", "content": c.result} for c in turn.answered]
        return [_assistant(turn), *results]
    if not turn.image:
        return [{"role": "user", "content": turn.text}]
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{turn.image}"}}
    return [{"role": "user", "content": [{"type": "text", "text": turn.text}, image]}]


def _assistant(turn: Assistant) -> Json:
    calls = {"tool_calls": [_call(call, call.arguments_text) for call in turn.calls]} if turn.calls else {}
    return {"role": "assistant", "content": turn.text, **calls}


def _call(call: Call, arguments: str) -> Json:
    return {"id": f"call_{call.id}", "type": "function", "function": {"name": call.name, "arguments": arguments}}


def _envelope(turn: Assistant, kind: str) -> Json:
    return {
        "id": f"chatcmpl-{turn.id}",
        "object": kind,
        "created": 1767225600,
        "model": MODEL,
        "service_tier": "default",
    }


def _finish(turn: Assistant) -> str:
    return "tool_calls" if turn.calls else "stop"


def response(turn: Assistant) -> Json:
    message = _assistant(turn) | {"refusal": None, "annotations": []}
    choice = {"index": 0, "message": message, "finish_reason": _finish(turn)}
    return _envelope(turn, "chat.completion") | {"choices": [choice], "usage": _USAGE, "system_fingerprint": None}


def stream(turn: Assistant) -> Iterator[Json]:
    envelope = _envelope(turn, "chat.completion.chunk") | {"system_fingerprint": None, "obfuscation": "Zq3"}

    def chunk(delta: Json, finish: str | None = None) -> Json:
        return envelope | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], "usage": None}

    yield chunk({"role": "assistant", "content": "", "refusal": None})
    yield from (chunk({"content": piece}) for piece in pieces(turn.text))
    for index, call in enumerate(turn.calls):
        yield chunk({"tool_calls": [{"index": index, **_call(call, "")}]})
        for piece in pieces(call.arguments_text):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield chunk({}, _finish(turn))
    yield envelope | {"choices": [], "usage": _USAGE}
