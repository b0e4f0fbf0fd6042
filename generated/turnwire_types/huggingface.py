# Written by `make generate` from schemas/. Edit those, not this file.
"""A row as `apply_chat_template` and TRL take it."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class Part(Wire, kw_only=True, forbid_unknown_fields=True):
    """Text or media. Media with no source stands for the next item of the row's column."""

    type: Literal["text", "image", "video", "audio", "image_url"]
    text: str | UnsetType | None = UNSET
    url: str | UnsetType | None = UNSET
    path: str | UnsetType | None = UNSET
    base64: str | UnsetType | None = UNSET
    image: str | dict[str, Any] | UnsetType | None = UNSET
    video: str | dict[str, Any] | UnsetType | None = UNSET
    audio: str | dict[str, Any] | UnsetType | None = UNSET
    image_url: str | dict[str, Any] | UnsetType | None = UNSET
    index: int | UnsetType | None = UNSET
    """Its place in the column."""


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool's name, and its arguments as an object or as JSON text."""

    name: str
    arguments: dict[str, Any] | str | UnsetType | None = UNSET


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call. Its name and arguments stand under `function`, or beside the id."""

    id: str | UnsetType | None = UNSET
    type: str | UnsetType | None = UNSET
    function: FunctionCall | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | str | UnsetType | None = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A turn. A result without an id answers the first open call of its name."""

    role: Literal[
        "system",
        "developer",
        "user",
        "human",
        "assistant",
        "gpt",
        "model",
        "tool",
        "ipython",
        "function",
        "observation",
        "tool_response",
        "function_call",
        "tool_call",
    ]
    content: str | list[Part] | dict[str, Any] | int | float | UnsetType | None = UNSET
    """Only a tool's result may be an object or a number."""
    reasoning_content: str | UnsetType | None = UNSET
    thinking: str | UnsetType | None = UNSET
    reasoning: str | UnsetType | None = UNSET
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    """The speaker, or the tool that gave a result."""
    weight: int | float | UnsetType | None = UNSET
    """How much the turn counts in the loss."""
    loss_weight: int | float | UnsetType | None = UNSET
    loss: bool | int | float | UnsetType | None = UNSET
    """Whether the turn is trained on."""
    train: bool | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """A conversation, whole or as a prompt and what follows it."""

    messages: list[Message] | UnsetType = UNSET
    prompt: str | list[Message] | UnsetType | None = UNSET
    completion: str | Message | list[Message] | UnsetType | None = UNSET
    chosen: str | Message | list[Message] | UnsetType | None = UNSET
    """The better answer. Without a list as `prompt`, a list is the whole conversation."""
    rejected: Any | UnsetType = UNSET
    """The worse answer, spelled as `chosen` is."""
    system: str | UnsetType | None = UNSET
    tools: str | list[dict[str, Any] | str] | UnsetType | None = UNSET
    """Functions, bare or under `function`. As text, it is their JSON."""
    images: list[str | dict[str, Any]] | UnsetType | None = UNSET
    """A path, URL or `{bytes, path}` for each image that the turns mark."""
    videos: list[str | dict[str, Any]] | UnsetType | None = UNSET
    """A path, URL or `{bytes, path}` for each video that the turns mark."""
    audios: list[str | dict[str, Any]] | UnsetType | None = UNSET
    """A path, URL or `{bytes, path}` for each sound that the turns mark."""
    image: str | dict[str, Any] | list[Any] | UnsetType | None = UNSET
    """One such image, or several."""
