# Written by `make generate` from schemas/. Edit those, not this file.
"""A row of instruction data."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """An instruction and its answer."""

    instruction: str
    input: str | UnsetType | None = UNSET
    """It follows the instruction on a new line."""
    context: str | UnsetType | None = UNSET
    """Another name for `input`."""
    output: str | UnsetType | None = UNSET
    response: str | UnsetType | None = UNSET
    """Another name for `output`."""
    chosen: str | UnsetType | None = UNSET
    rejected: Any | UnsetType = UNSET
    """The worse answer, spelled as `chosen` is."""
    system: str | UnsetType | None = UNSET
    history: list[list[str]] | UnsetType | None = UNSET
    """Earlier pairs of a prompt and its answer."""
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
