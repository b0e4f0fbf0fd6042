"""A small tool loop in each provider's format, and a client that echoes a reply."""

from copy import deepcopy

MODELS = {
    "openai-chat": "gpt-4.1",
    "deepseek": "deepseek-v4-pro",
    "mistral": "mistral-large-2512",
    "openrouter": "anthropic/claude-sonnet-4.6",
    "vllm": "Qwen/Qwen3.6-27B",
    "openai-responses": "gpt-5.5",
    "anthropic": "claude-sonnet-4-6",
    "gemini": "gemini-3.5-flash",
    "bedrock": "us.anthropic.claude-sonnet-4-6",
}
PNG = "iVBORw0KGgo="
QUESTION = {"role": "user", "content": "Tide?"}
SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}}
ARGUMENTS, ARGUMENT_TEXT = {"port": "Cork"}, '{"port":"Cork"}'

# The assistant's turn that calls the tool, and the client's answer to it.
CALLS = {
    "openai-chat": {
        "role": "assistant",
        "content": None,
        "tool_calls": [{"id": "c1", "type": "function", "function": {"name": "tide", "arguments": ARGUMENT_TEXT}}],
    },
    "openai-responses": {"type": "function_call", "call_id": "c1", "name": "tide", "arguments": ARGUMENT_TEXT},
    "anthropic": {
        "role": "assistant",
        "content": [{"type": "tool_use", "id": "c1", "name": "tide", "input": ARGUMENTS}],
    },
    "gemini": {"role": "model", "parts": [{"functionCall": {"id": "c1", "name": "tide", "args": ARGUMENTS}}]},
    "bedrock": {"role": "assistant", "content": [{"toolUse": {"toolUseId": "c1", "name": "tide", "input": ARGUMENTS}}]},
    "ai-sdk": {
        "role": "assistant",
        "content": [{"type": "tool-call", "toolCallId": "c1", "toolName": "tide", "input": ARGUMENTS}],
    },
    "pawan": {"role": "assistant", "content": "", "tool_calls": [{"id": "c1", "name": "tide", "arguments": ARGUMENTS}]},
}


def question(format):
    if format == "gemini":
        return {"role": "user", "parts": [{"text": "Tide?"}]}
    return {"role": "user", "content": [{"text": "Tide?"}]} if format == "bedrock" else QUESTION


def answer(format, call_id="c1"):
    match format:
        case "openai-responses":
            return {"type": "function_call_output", "call_id": call_id, "output": "high"}
        case "anthropic":
            return {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call_id, "content": "high"}]}
        case "gemini":
            response = {"id": call_id, "name": "tide", "response": {"output": "high"}}
            return {"role": "user", "parts": [{"functionResponse": response}]}
        case "bedrock":
            return {"role": "user", "content": [{"toolResult": {"toolUseId": call_id, "content": [{"text": "high"}]}}]}
        case "ai-sdk":
            result = {"toolCallId": call_id, "toolName": "tide", "output": {"type": "text", "value": "high"}}
            return {"role": "tool", "content": [{"type": "tool-result", **result}]}
    return {"role": "tool", "tool_call_id": call_id, "content": "high"}


def messages_key(format):
    return {"gemini": "contents", "openai-responses": "input"}.get(format, "messages")


def request(format, messages=None, **fields):
    """By default, it holds the question alone."""
    body = {messages_key(format): messages or [question(format)]}
    if format in MODELS and format not in ("gemini", "bedrock"):
        body["model"] = MODELS[format]
    if format == "anthropic":
        body["max_tokens"] = 4000
    return deepcopy(body) | fields


def tool_loop(format):
    return request(format, [question(format), CALLS[format], answer(format)])


def reply(format, turn=None):
    """By default, the turn is the call. For `openai-responses` it is a list of items."""
    match format:
        case "openai-responses":
            head = {"id": "resp_1", "object": "response", "model": MODELS[format], "status": "completed"}
            return head | {"output": turn or [CALLS[format]]}
        case "anthropic":
            head = {"id": "msg_1", "type": "message", "model": MODELS[format], "stop_reason": "tool_use"}
            return head | (turn or CALLS[format]) | {"usage": {"input_tokens": 9, "output_tokens": 4}}
        case "gemini":
            candidate = {"content": turn or CALLS[format], "finishReason": "STOP"}
            return {"modelVersion": MODELS[format], "candidates": [candidate]}
        case "bedrock":
            return {"output": {"message": turn or CALLS[format]}, "stopReason": "tool_use"}
    choice = {"index": 0, "message": turn or CALLS["openai-chat"], "finish_reason": "tool_calls"}
    return {"id": "chatcmpl-1", "object": "chat.completion", "model": MODELS[format], "choices": [choice]}


def echo(format, body):
    """What a client adds to its history from a reply."""
    match format:
        case "openai-responses":
            return body["output"]
        case "anthropic":
            return [{"role": "assistant", "content": body["content"]}]
        case "gemini":
            return [body["candidates"][0]["content"]]
        case "bedrock":
            return [body["output"]["message"]]
    return [body["choices"][0]["message"]]
