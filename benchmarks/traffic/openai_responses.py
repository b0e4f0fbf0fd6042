"""The Responses API, from a client that keeps the history itself and echoes each output item."""

from collections.abc import Iterator

from .script import Assistant, Json, Script, User, pieces

MODEL = "gpt-5"
SDK = "openai.types.responses", "Response", "ResponseStreamEvent"
_USAGE = {
    "input_tokens": 1200,
    "input_tokens_details": {"cached_tokens": 1024, "cache_write_tokens": 0},
    "output_tokens": 150,
    "output_tokens_details": {"reasoning_tokens": 64},
    "total_tokens": 1350,
}
_ECHOED_SETTINGS = {
    "background": False,
    "error": None,
    "incomplete_details": None,
    "instructions": None,
    "max_output_tokens": None,
    "max_tool_calls": None,
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "prompt_cache_key": None,
    "reasoning": {"effort": "medium", "summary": None},
    "safety_identifier": None,
    "service_tier": "default",
    "store": False,
    "temperature": 1.0,
    "text": {"format": {"type": "text"}, "verbosity": "medium"},
    "tool_choice": "auto",
    "tools": [],
    "top_logprobs": 0,
    "top_p": 1.0,
    "frequency_penalty": 0.0,
    "presence_penalty": 0.0,
    "truncation": "disabled",
    "metadata": {},
}


def request(script: Script) -> Json:
    body: Json = {"model": MODEL, "input": [item for turn in script.turns for item in _items(turn)]}
    if script.system:
        body["instructions"] = script.system
    if script.tools:
        body |= {"tools": [{"type": "function", **t, "strict": False} for t in script.tools], "max_output_tokens": 8192}
    if script.reasons:
        body |= {"reasoning": {"effort": "medium"}, "store": False, "include": ["reasoning.encrypted_content"]}
    return body


def _items(turn: User | Assistant) -> list[Json]:
    if isinstance(turn, Assistant):
        results = [
            {"type": "function_call_output", "call_id": f"call_{c.id}", "output": c.result} for c in turn.answered
        ]
        return _output(turn) + results
    image = [{"type": "input_image", "image_url": f"data:image/png;base64,{turn.image}", "detail": "auto"}]
    content = [{"type": "input_text", "text": turn.text}, *(image if turn.image else [])]
    return [{"type": "message", "role": "user", "content": content}]


def _output(turn: Assistant) -> list[Json]:
    summary = [{"type": "summary_text", "text": turn.reasoning}]
    reasoning = {"id": f"rs_{turn.id}", "type": "reasoning", "summary": summary, "encrypted_content": turn.signature}
    content = [{"type": "output_text", "annotations": [], "logprobs": [], "text": turn.text}]
    message = {
        "id": f"msg_{turn.id}",
        "type": "message",
        "status": "completed",
        "role": "assistant",
        "content": content,
    }
    calls = [
        {"id": f"fc_{call.id}", "type": "function_call", "status": "completed"}
        | {"call_id": f"call_{call.id}", "name": call.name, "arguments": call.arguments_text}
        for call in turn.calls
    ]
    return [*([reasoning] if turn.signature else []), message, *calls]


def response(turn: Assistant) -> Json:
    head = {"id": f"resp_{turn.id}", "object": "response", "created_at": 1767225600, "completed_at": 1767225603}
    return head | {"status": "completed", "model": MODEL, "output": _output(turn), "usage": _USAGE} | _ECHOED_SETTINGS


def stream(turn: Assistant) -> Iterator[Json]:
    for number, (kind, fields) in enumerate(_events(response(turn))):
        yield {"type": f"response.{kind}", "sequence_number": number, **fields}


def _events(whole: Json) -> Iterator[tuple[str, Json]]:
    begun = whole | {"status": "in_progress", "completed_at": None, "output": [], "usage": None}
    yield "created", {"response": begun}
    yield "in_progress", {"response": begun}
    for index, item in enumerate(whole["output"]):
        empty, fill = _ITEM_EVENTS[item["type"]]
        yield "output_item.added", {"output_index": index, "item": item | empty}
        yield from ((kind, {"item_id": item["id"], "output_index": index, **fields}) for kind, fields in fill(item))
        yield "output_item.done", {"output_index": index, "item": item}
    yield "completed", {"response": whole}


def _reasoning_events(item: Json) -> Iterator[tuple[str, Json]]:
    part, at = item["summary"][0], {"summary_index": 0}
    yield "reasoning_summary_part.added", at | {"part": part | {"text": ""}}
    yield from (("reasoning_summary_text.delta", at | {"delta": p, "obfuscation": "Zq3"}) for p in pieces(part["text"]))
    yield "reasoning_summary_text.done", at | {"text": part["text"]}
    yield "reasoning_summary_part.done", at | {"part": part}


def _message_events(item: Json) -> Iterator[tuple[str, Json]]:
    part, at = item["content"][0], {"content_index": 0}
    yield "content_part.added", at | {"part": part | {"text": ""}}
    for piece in pieces(part["text"]):
        yield "output_text.delta", at | {"delta": piece, "logprobs": [], "obfuscation": "Zq3"}
    yield "output_text.done", at | {"text": part["text"], "logprobs": []}
    yield "content_part.done", at | {"part": part}


def _call_events(item: Json) -> Iterator[tuple[str, Json]]:
    yield from (
        ("function_call_arguments.delta", {"delta": p, "obfuscation": "Zq3"}) for p in pieces(item["arguments"])
    )
    yield "function_call_arguments.done", {"name": item["name"], "arguments": item["arguments"]}


_ITEM_EVENTS = {
    "reasoning": ({"summary": []}, _reasoning_events),
    "message": ({"status": "in_progress", "content": []}, _message_events),
    "function_call": ({"status": "in_progress", "arguments": ""}, _call_events),
}
