# Written by `make generate` from schemas/. Edit those, not this file.
"""Ollama's `/api/chat`."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A name and its arguments."""

    name: str
    arguments: dict[str, Any] | UnsetType | None = UNSET
    """An object, not JSON text."""
    index: int | UnsetType | None = UNSET
    """Counts the reply's calls from 0."""


class Function(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a tool takes."""

    name: str
    description: str | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType | None = UNSET
    """A JSON Schema."""


class Options(Wire, kw_only=True, forbid_unknown_fields=True):
    """How the model samples, and how it is loaded."""

    num_predict: int | UnsetType | None = UNSET
    """The most tokens to produce. A negative number sets no limit."""
    temperature: float | UnsetType | None = UNSET
    top_p: float | UnsetType | None = UNSET
    """From 0 to 1."""
    top_k: int | UnsetType | None = UNSET
    stop: list[str] | UnsetType | None = UNSET
    seed: int | UnsetType | None = UNSET
    frequency_penalty: float | UnsetType | None = UNSET
    presence_penalty: float | UnsetType | None = UNSET
    min_p: float | UnsetType | None = UNSET
    """From 0 to 1."""
    typical_p: float | UnsetType | None = UNSET
    tfs_z: float | UnsetType | None = UNSET
    repeat_penalty: float | UnsetType | None = UNSET
    """A factor, so 1 is no penalty."""
    repeat_last_n: int | UnsetType | None = UNSET
    """How many tokens back `repeat_penalty` looks."""
    penalize_newline: bool | UnsetType | None = UNSET
    mirostat: int | UnsetType | None = UNSET
    """0 for off, or the algorithm's version: 1 or 2."""
    mirostat_tau: float | UnsetType | None = UNSET
    mirostat_eta: float | UnsetType | None = UNSET
    num_keep: int | UnsetType | None = UNSET
    """How many opening tokens survive when the context slides."""
    num_ctx: int | UnsetType | None = UNSET
    """The size of the context, in tokens."""
    num_batch: int | UnsetType | None = UNSET
    num_gpu: int | UnsetType | None = UNSET
    """How many layers go to the GPU."""
    main_gpu: int | UnsetType | None = UNSET
    num_thread: int | UnsetType | None = UNSET
    numa: bool | UnsetType | None = UNSET
    low_vram: bool | UnsetType | None = UNSET
    f16_kv: bool | UnsetType | None = UNSET
    logits_all: bool | UnsetType | None = UNSET
    vocab_only: bool | UnsetType | None = UNSET
    use_mmap: bool | UnsetType | None = UNSET
    use_mlock: bool | UnsetType | None = UNSET
    embedding_only: bool | UnsetType | None = UNSET


class TokenLogprob(Wire, kw_only=True, forbid_unknown_fields=True):
    """A token, its log probability, and the likeliest tokens at its position."""

    token: str
    logprob: float
    """A natural logarithm, so at most 0."""
    bytes: list[int] | UnsetType | None = UNSET
    """The token in UTF-8. It may be part of a character."""
    top_logprobs: list[TokenLogprob] | UnsetType | None = UNSET


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure."""

    error: str
    signin_url: str | UnsetType = UNSET


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """The model asks for a tool."""

    function: FunctionCall
    id: str | UnsetType | None = UNSET
    """Older servers and some clients have none."""
    type: str | UnsetType | None = UNSET


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool on offer."""

    function: Function
    type: str | UnsetType | None = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """One message. Each tool result is one."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str | UnsetType | None = UNSET
    thinking: str | UnsetType | None = UNSET
    images: list[str] | UnsetType | None = UNSET
    """Each in base64, with no type."""
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    tool_name: str | UnsetType | None = UNSET
    """The tool whose result this is."""
    tool_call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    """What older clients send for `tool_name`."""


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A reply, or one line of a stream."""

    message: Message | UnsetType = UNSET
    model: str | UnsetType | None = UNSET
    created_at: str | UnsetType | None = UNSET
    """In RFC 3339."""
    done: bool | UnsetType | None = UNSET
    """False in each line of a stream but the last."""
    done_reason: str | UnsetType | None = UNSET
    """`stop`, also after calls, or `length`, `load` or `unload`."""
    prompt_eval_count: int | UnsetType | None = UNSET
    """Input tokens, cached ones included."""
    prompt_eval_cached_count: int | UnsetType | None = UNSET
    """Input tokens that came from the cache."""
    eval_count: int | UnsetType | None = UNSET
    """Output tokens, thinking included."""
    total_duration: int | UnsetType | None = UNSET
    """In nanoseconds."""
    load_duration: int | UnsetType | None = UNSET
    """In nanoseconds."""
    prompt_eval_duration: int | UnsetType | None = UNSET
    """In nanoseconds."""
    eval_duration: int | UnsetType | None = UNSET
    """In nanoseconds."""
    logprobs: list[TokenLogprob] | UnsetType | None = UNSET
    remote_model: str | UnsetType | None = UNSET
    remote_host: str | UnsetType | None = UNSET
    error: str | UnsetType | None = UNSET
    """A stream that fails ends with this alone."""


Event: TypeAlias = Response
"""One line of a stream. The last has `done` and the counts."""


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /api/chat`."""

    messages: list[Message]
    model: str | UnsetType = UNSET
    tools: list[Tool] | UnsetType | None = UNSET
    format: str | dict[str, Any] | UnsetType | None = UNSET
    """`json`, a JSON Schema, or empty for plain text."""
    options: Options | UnsetType | None = UNSET
    stream: bool | UnsetType | None = UNSET
    """When absent, the reply is streamed."""
    think: bool | str | UnsetType | None = UNSET
    """A switch, or a level such as `low`."""
    keep_alive: float | str | UnsetType | None = UNSET
    """How long the model stays loaded: seconds, or a duration such as `5m`."""
    logprobs: bool | UnsetType | None = UNSET
    top_logprobs: int | UnsetType | None = UNSET
    """Alternatives for each token, from 0 to 20."""
    truncate: bool | UnsetType | None = UNSET
    """Drop old messages that overflow the context."""
    shift: bool | UnsetType | None = UNSET
    """Slide the context once it is full."""
