# Written by `make generate` from schemas/. Edit those, not this file.
"""LangChain's messages, in each of the ways in which it saves them."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Call(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call. An invalid one has its arguments as text."""

    type: str | UnsetType = UNSET
    id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    args: dict[str, Any] | str | UnsetType | None = UNSET
    error: str | UnsetType | None = UNSET


class Additions(Wire, kw_only=True, forbid_unknown_fields=True):
    """What an integration keeps beside the content."""

    reasoning_content: str | UnsetType | None = UNSET
    reasoning: Any | UnsetType = UNSET
    """OpenAI's reasoning item in the older output, or text."""
    refusal: str | UnsetType | None = UNSET
    tool_calls: list[Any] | UnsetType | None = UNSET
    """The calls as Chat Completions spells them."""
    function_call: dict[str, Any] | UnsetType | None = UNSET
    parsed: Any | UnsetType = UNSET
    """The structured answer, which repeats the content."""
    call_signatures: dict[str, str] | UnsetType = field(
        name="__gemini_function_call_thought_signatures__", default=UNSET
    )
    """By call id."""
    item_ids: dict[str, str] | UnsetType = field(name="__openai_function_call_ids__", default=UNSET)
    """The ids of items, by call id."""
    openai_role: str | UnsetType = field(name="__openai_role__", default=UNSET)


class CacheMark(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark."""

    type: Literal["ephemeral"] | UnsetType = UNSET
    ttl: str | UnsetType = UNSET


class Detail(Wire, kw_only=True, forbid_unknown_fields=True):
    """An object within a block: the source of its media, its reasoning, or its extras."""

    type: str | UnsetType | None = UNSET
    url: str | UnsetType | None = UNSET
    data: str | UnsetType | None = UNSET
    media_type: str | UnsetType | None = UNSET
    format: str | UnsetType | None = UNSET
    file_data: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET
    filename: str | UnsetType | None = UNSET
    text: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET
    redacted_content: str | UnsetType | None = UNSET
    encrypted_content: str | UnsetType | None = UNSET
    item_id: str | UnsetType | None = UNSET
    namespace: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    caller: dict[str, Any] | UnsetType | None = UNSET
    detail: Literal["auto", "low", "high", "original"] | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    cache_control: CacheMark | UnsetType | None = UNSET


class Block(Wire, kw_only=True, forbid_unknown_fields=True):
    """A standard block, or a provider's own. These share types, and so this object."""

    type: (
        Literal[
            "text",
            "input_text",
            "output_text",
            "refusal",
            "reasoning",
            "thinking",
            "redacted_thinking",
            "reasoning_content",
            "image",
            "image_url",
            "input_audio",
            "audio",
            "video",
            "file",
            "document",
            "media",
            "text-plain",
            "tool_call",
            "tool_call_chunk",
            "invalid_tool_call",
            "tool_use",
            "function_call",
            "tool_result",
            "non_standard",
            "server_tool_call",
            "server_tool_result",
            "server_tool_use",
            "web_search_tool_result",
            "web_fetch_tool_result",
            "web_search_call",
            "file_search_call",
            "code_interpreter_call",
            "image_generation_call",
        ]
        | UnsetType
    ) = UNSET
    id: str | UnsetType | None = UNSET
    text: str | UnsetType | None = UNSET
    refusal: str | UnsetType | None = UNSET
    reasoning: str | UnsetType | None = UNSET
    thinking: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET
    thought_signature: str | UnsetType | None = UNSET
    encrypted_content: str | UnsetType | None = UNSET
    url: str | UnsetType | None = UNSET
    base64: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET
    file_uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    camel_mime_type: str | UnsetType | None = field(name="mimeType", default=UNSET)
    source_type: str | UnsetType | None = UNSET
    filename: str | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET
    context: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    call_id: str | UnsetType | None = UNSET
    arguments: str | UnsetType | None = UNSET
    partial_json: str | UnsetType | None = UNSET
    tool_use_id: str | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    namespace: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    error: str | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    index: int | str | UnsetType = UNSET
    data: Any | UnsetType = UNSET
    """Base64, or redacted reasoning."""
    args: Any | UnsetType = UNSET
    """A call's arguments."""
    input: Any | UnsetType = UNSET
    """The same, from Anthropic."""
    content: Any | UnsetType = UNSET
    """That of a result, or of OpenAI's reasoning."""
    is_error: bool | UnsetType = UNSET
    output: Any | UnsetType = UNSET
    """What a provider's own tool gave."""
    summary: list[Any] | UnsetType | None = UNSET
    annotations: list[Any] | UnsetType | None = UNSET
    citations: Any | UnsetType = UNSET
    """Anthropic's citations, or whether a document may be cited."""
    value: dict[str, Any] | UnsetType = UNSET
    """The provider's block within a `non_standard` one."""
    caller: dict[str, Any] | UnsetType | None = UNSET
    image_url: str | Detail | UnsetType = UNSET
    source: Detail | UnsetType = UNSET
    file: Detail | UnsetType = UNSET
    input_audio: Detail | UnsetType = UNSET
    reasoning_content: Detail | UnsetType = UNSET
    extras: Detail | UnsetType = UNSET
    metadata: Detail | UnsetType = UNSET
    cache_control: CacheMark | UnsetType | None = UNSET


class Fields(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message's fields within a wrapper."""

    type: str | UnsetType = UNSET
    """Such as `human`, `ai`, `system`, `tool` or `AIMessageChunk`."""
    id: str | UnsetType | None = UNSET
    content: str | list[str | Block] | UnsetType = UNSET
    role: str | UnsetType | None = UNSET
    """That of a `chat` message."""
    name: str | UnsetType | None = UNSET
    tool_calls: list[Call] | UnsetType | None = UNSET
    invalid_tool_calls: list[Call] | UnsetType | None = UNSET
    tool_call_chunks: list[Any] | UnsetType | None = UNSET
    """The pieces that a chunk's calls were parsed from."""
    tool_call_id: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    """`success` or `error`."""
    artifact: Any | UnsetType = UNSET
    """A tool's output for the application, which the model does not see."""
    additional_kwargs: Additions | UnsetType = UNSET
    response_metadata: dict[str, Any] | UnsetType | None = UNSET
    usage_metadata: dict[str, Any] | UnsetType | None = UNSET
    chunk_position: str | UnsetType | None = UNSET
    example: bool | UnsetType = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message's fields: under `data` from `messages_to_dict`, under `kwargs` from `dumpd`, or bare from `model_dump`."""

    type: str | UnsetType = UNSET
    """Such as `human`, `ai`, `system`, `tool` or `AIMessageChunk`."""
    data: Fields | UnsetType = UNSET
    lc: int | UnsetType = UNSET
    kwargs: Fields | UnsetType = UNSET
    id: str | list[str] | UnsetType | None = UNSET
    """Beside `kwargs`, the path of the class."""
    content: str | list[str | Block] | UnsetType = UNSET
    role: str | UnsetType | None = UNSET
    """That of a `chat` message."""
    name: str | UnsetType | None = UNSET
    tool_calls: list[Call] | UnsetType | None = UNSET
    invalid_tool_calls: list[Call] | UnsetType | None = UNSET
    tool_call_chunks: list[Any] | UnsetType | None = UNSET
    """The pieces that a chunk's calls were parsed from."""
    tool_call_id: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    """`success` or `error`."""
    artifact: Any | UnsetType = UNSET
    """A tool's output for the application, which the model does not see."""
    additional_kwargs: Additions | UnsetType = UNSET
    response_metadata: dict[str, Any] | UnsetType | None = UNSET
    usage_metadata: dict[str, Any] | UnsetType | None = UNSET
    chunk_position: str | UnsetType | None = UNSET
    example: bool | UnsetType = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """Messages, as in the state of a graph."""

    messages: list[Message]
