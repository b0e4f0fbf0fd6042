"""A request as arguments for the official SDKs, and the headers that it needs. No SDK is imported."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Any

from .errors import ProtocolError, TurnwireError
from .formats import FORMATS
from .media import from_base64
from .values import Json, snake_case

if TYPE_CHECKING:
    from .result import Result


def kwargs(result: "Result") -> Json:
    sdk = FORMATS[result.target].parent or result.target
    if sdk not in _CALLS:
        raise TurnwireError(f"{result.target} has no official Python SDK: use `data`")
    model_keyword, arguments = _CALLS[sdk]
    return arguments(result.data) | ({model_keyword: result.model} if result.model else {})


def headers(result: "Result") -> dict[str, str]:
    if result.target != "anthropic":
        return {}
    return {"anthropic-version": "2023-06-01"} | _beta_header(result.data)


# OpenAI and Anthropic. `extra_body` works for any key in any release, so the newest keywords are not listed.

_OPENAI = "model stream stream_options tools tool_choice parallel_tool_calls temperature top_p top_logprobs metadata"
_OPENAI += " store service_tier user safety_identifier prompt_cache_key"
CHAT_KEYWORDS = frozenset(
    f"{_OPENAI} messages max_tokens max_completion_tokens n seed stop frequency_penalty presence_penalty logit_bias"
    " logprobs response_format reasoning_effort verbosity audio modalities prediction web_search_options".split()
)
RESPONSES_KEYWORDS = frozenset(
    f"{_OPENAI} input instructions max_output_tokens max_tool_calls reasoning text include truncation background"
    " previous_response_id conversation prompt".split()
)
_CLAUDE = "model stream tools tool_choice metadata service_tier"
MESSAGES_KEYWORDS = frozenset(f"{_CLAUDE} messages system max_tokens stop_sequences thinking output_config".split())

# The client refuses a whole reply that might outlast its default timeout, unless the call sets one.
_DEFAULT_TIMEOUT, _HOUR, _TOKENS_AN_HOUR = 600, 3600, 128_000

BETAS = {
    "source:file": "files-api-2025-04-14",
    "block:container_upload": "files-api-2025-04-14",
    "mcp:servers": "mcp-client-2025-04-04",
    "tool:mcp_toolset": "mcp-client-2025-11-20",
    "edit:clear_tool_uses_20250919": "context-management-2025-06-27",
    "edit:clear_thinking_20251015": "context-management-2025-06-27",
    "edit:compact_20260112": "compact-2026-01-12",
    "block:compaction": "compact-2026-01-12",
    "block:tool_addition": "mid-conversation-tool-changes-2026-07-01",
    "block:tool_removal": "mid-conversation-tool-changes-2026-07-01",
    "tool:advisor_20260301": "advisor-tool-2026-03-01",
    "block:advisor_tool_result": "advisor-tool-2026-03-01",
    "tool:code_execution_20250522": "code-execution-2025-05-22",
    "tool:computer_20241022": "computer-use-2024-10-22",
    "tool:computer_20250124": "computer-use-2025-01-24",
    "tool:computer_20251124": "computer-use-2025-11-24",
    "key:output_format": "structured-outputs-2025-11-13",
    "key:task_budget": "task-budgets-2026-03-13",
    "key:block_binding": "thinking-binding-controls-2026-08-01",
    "speed:fast": "fast-mode-2026-02-01",
}


def _split(body: Json, keywords: Collection[str]) -> Json:
    extra = {key: body.pop(key) for key in list(body) if key not in keywords}
    return body | {"extra_body": extra} if extra else body


def _anthropic(body: Json) -> Json:
    options: Json = {"extra_headers": betas} if (betas := _beta_header(body)) else {}
    seconds = _HOUR * min(body.get("max_tokens", 0), _TOKENS_AN_HOUR) / _TOKENS_AN_HOUR
    if seconds > _DEFAULT_TIMEOUT and not body.get("stream"):
        options["timeout"] = seconds
    return _split(body, MESSAGES_KEYWORDS) | options


def _beta_header(body: Json) -> dict[str, str]:
    flags = {BETAS[feature] for feature in _features(body) if feature in BETAS}
    return {"anthropic-beta": ",".join(sorted(flags))} if flags else {}


def _features(body: Json) -> Iterator[str]:
    """What an Anthropic request uses, spelled as the keys of `BETAS`."""
    tools = [f"tool:{tool.get('type')}" for tool in _objects(body, "tools")]
    yield from tools
    if body.get("mcp_servers") and "tool:mcp_toolset" not in tools:
        yield "mcp:servers"
    yield f"speed:{body.get('speed')}"
    for settings in (body, *_objects(body, "thinking"), *_objects(body, "output_config")):
        yield from (f"key:{key}" for key, value in settings.items() if value)
    for management in _objects(body, "context_management"):
        yield from (f"edit:{edit.get('type')}" for edit in _objects(management, "edits"))
    holders = _objects(body, "messages")
    for holder in holders:  # it grows: results and documents hold blocks too
        blocks, sources = _objects(holder, "content"), _objects(holder, "source")
        yield from (f"block:{block.get('type')}" for block in blocks)
        yield from (f"source:{source.get('type')}" for source in sources)
        holders += blocks + sources


def _objects(owner: Json, key: str) -> list[Json]:
    """The object or objects under a key. What the schema leaves open may be of any type."""
    value = owner.get(key)
    return [item for item in (value if type(value) is list else [value]) if type(item) is dict]


# boto3 encodes blobs itself. It has no `extra_body`, and refuses by name a key that it does not know.

_BLOBS = {"source": "bytes", "reasoningContent": "redactedContent"}
_BLOB_HOLDERS = ("messages", "system", "content", "toolResult", "guardContent", "image", "document", "video", "audio")


def _bedrock(holder: Json, path: str = "") -> Json:
    for key, blob in _BLOBS.items():
        for owner in _objects(holder, key):
            if type(text := owner.get(blob)) is str:
                owner[blob] = from_base64(text)
                if owner[blob] is None:
                    raise ProtocolError(f"boto3 needs bytes, and the output's {path}/{key}/{blob} is not base64")
    for key in holder.keys() & _BLOB_HOLDERS:
        for index, inner in enumerate(_objects(holder, key)):
            _bedrock(inner, f"{path}/{key}/{index}" if type(holder[key]) is list else f"{path}/{key}")
    return holder


# google-genai refuses keys that it does not know, and rewrites others. These are the shapes that it passes on as they
# are: `bytes` marks a blob, `...` any value, and a list has its items' shape. All else goes in `extra_body`.

_INLINE = {"inline_data": {"mime_type": ..., "data": bytes}}
_PART = _INLINE | {
    "text": ...,
    "thought": ...,
    "thought_signature": bytes,
    "file_data": {"mime_type": ..., "file_uri": ...},
    "function_call": {"id": ..., "name": ..., "args": ...},
    "function_response": {"id": ..., "name": ..., "response": ..., "parts": [_INLINE]},
}
_CONTENT = {"role": ..., "parts": [_PART]}
_REQUEST = {
    "contents": [_CONTENT],
    "system_instruction": _CONTENT,
    "tools": [{"function_declarations": [{"name": ..., "description": ..., "parameters_json_schema": ...}]}],
    "tool_config": {"function_calling_config": {"mode": ..., "allowed_function_names": ...}},
}
_SETTINGS = "max_output_tokens temperature top_p top_k seed stop_sequences candidate_count frequency_penalty"
_GENERATION: Json = dict.fromkeys(f"{_SETTINGS} presence_penalty response_mime_type response_json_schema".split(), ...)
_GENERATION["thinking_config"] = {"thinking_budget": ..., "thinking_level": ..., "include_thoughts": ...}


class _OtherShape(Exception):
    pass


def _gemini(body: Json) -> Json:
    config = _take(body, _REQUEST)
    for key in ("generationConfig", "generation_config"):
        if type(body.get(key)) is dict:
            config |= _take(body[key], _GENERATION)
        if not body.get(key):
            body.pop(key, None)
    contents = config.pop("contents", "")  # the client insists on some, even if `extra_body` replaces them
    return {"contents": contents, "config": config | {"http_options": {"extra_body": body}} if body else config}


def _take(body: Json, shapes: Json) -> Json:
    """Move out of `body` the members that have their shape."""
    taken: Json = {}
    for key in list(body):
        try:
            taken |= _shaped({key: body[key]}, shapes)
        except _OtherShape:
            continue
        del body[key]
    return taken


def _shaped(value: Any, shape: Any) -> Any:
    if shape is ...:
        return value
    if shape is bytes and type(value) is str and (blob := from_base64(value)):
        return blob
    if type(shape) is type(value) is list and value:
        return [_shaped(item, shape[0]) for item in value]
    if type(shape) is type(value) is dict and value:
        return {snake_case(key): _shaped(item, shape.get(snake_case(key))) for key, item in value.items()}
    raise _OtherShape


_CALLS: dict[str, tuple[str, Callable[[Json], Json]]] = {
    "openai-chat": ("model", lambda body: _split(body, CHAT_KEYWORDS)),
    "openai-responses": ("model", lambda body: _split(body, RESPONSES_KEYWORDS)),
    "anthropic": ("model", _anthropic),
    "gemini": ("model", _gemini),
    "bedrock": ("modelId", _bedrock),
}
