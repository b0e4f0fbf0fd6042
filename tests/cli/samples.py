"""Small inputs for the command line's tests."""

import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"

ASK = {"role": "user", "content": "When is high tide?"}
ANSWER = {"role": "assistant", "content": "At six."}
CHAT = {"model": "gpt-4.1", "messages": [ASK]}
TRAINING = {"messages": [{"role": "system", "content": "Be brief."}, ASK, ANSWER]}
TOOL_LOOP = json.loads((EXAMPLES / "request.json").read_bytes())
REPLY = {
    "id": "chatcmpl-1",
    "object": "chat.completion",
    "created": 1,
    "model": "gpt-4.1",
    "choices": [{"index": 0, "message": ANSWER, "finish_reason": "stop"}],
    "usage": {"prompt_tokens": 5, "completion_tokens": 3, "total_tokens": 8},
}
CHUNKS = [
    {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "gpt-4.1", "choices": [choice]}
    for choice in (
        {"index": 0, "delta": {"role": "assistant", "content": "At "}},
        {"index": 0, "delta": {"content": "six."}},
        {"index": 0, "delta": {}, "finish_reason": "stop"},
    )
]
PROVIDERS = ("openai-chat", "openai-responses", "anthropic", "gemini", "bedrock")


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def sse(*events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)
