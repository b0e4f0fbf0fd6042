# Written by `make generate` from schemas/. Edit those, not this file.
"""A session log of Codex, which it calls a rollout."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A line. In the oldest logs, an item is the line itself."""

    type: str | UnsetType = UNSET
    timestamp: str | UnsetType = UNSET
    ordinal: int | UnsetType = UNSET
    payload: Any | UnsetType = UNSET
    """For a `response_item`, an item of OpenAI's Responses API."""


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The lines of one log."""

    lines: list[Message]
