# Written by `make generate` from schemas/. Edit those, not this file.
"""The Pawan agent's `ConversationMessage`."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call, with its arguments as a JSON value."""

    id: str
    name: str
    arguments: Any
    """The parsed arguments, not JSON text."""


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """Text, with calls or with the id of the call that it answers."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str | UnsetType | None = UNSET
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    """Needed in a `tool` message."""


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """A list of messages."""

    messages: list[Message]
