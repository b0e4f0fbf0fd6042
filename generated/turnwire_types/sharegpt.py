# Written by `make generate` from schemas/. Edit those, not this file.
"""A row of ShareGPT, as LLaMA-Factory and Axolotl take it."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A turn. Calls and results pair by their order."""

    from_: Literal[
        "system",
        "human",
        "user",
        "gpt",
        "assistant",
        "chatgpt",
        "bing",
        "bard",
        "model",
        "function_call",
        "tool_call",
        "observation",
        "tool",
        "function",
        "function_response",
        "tool_response",
    ] = field(name="from")
    value: str | dict[str, Any] | list[Any] | None
    """Text. Calls are the JSON of one or more `{name, arguments}`, and `<image>` marks an image."""
    name: str | UnsetType | None = UNSET
    weight: int | float | UnsetType | None = UNSET
    """How much the turn counts in the loss."""
    loss_weight: int | float | UnsetType | None = UNSET
    loss: bool | int | float | UnsetType | None = UNSET
    """Whether the turn is trained on."""
    train: bool | UnsetType | None = UNSET
    text: str | UnsetType | None = UNSET
    """The value as the shared page showed it."""
    markdown: Any | UnsetType = UNSET
    """How that page laid it out."""


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """A conversation, and perhaps a better and a worse answer to it."""

    conversations: list[Message]
    chosen: str | Message | list[Message] | UnsetType | None = UNSET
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
