# Written by `make generate` from schemas/. Edit those, not this file.
"""A session log of Claude Code."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A line. Only those of the types `user`, `assistant` and `attachment` can hold a turn."""

    type: str
    uuid: str | UnsetType | None = UNSET
    parent_uuid: str | UnsetType | None = field(name="parentUuid", default=UNSET)
    logical_parent_uuid: str | UnsetType | None = field(name="logicalParentUuid", default=UNSET)
    """The line before a compaction."""
    is_sidechain: bool | UnsetType | None = field(name="isSidechain", default=UNSET)
    """It is a sub-agent's."""
    is_meta: bool | UnsetType | None = field(name="isMeta", default=UNSET)
    """The program wrote it in the user's name."""
    is_api_error_message: bool | UnsetType | None = field(name="isApiErrorMessage", default=UNSET)
    source_tool_use_id: str | UnsetType | None = field(name="sourceToolUseID", default=UNSET)
    """The call that caused it."""
    request_id: str | UnsetType | None = field(name="requestId", default=UNSET)
    message: Any | UnsetType = UNSET
    """A message of Anthropic's API, or one block of a reply."""
    attachment: dict[str, Any] | UnsetType | None = UNSET
    session_id: str | UnsetType | None = field(name="sessionId", default=UNSET)


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The lines of one log."""

    lines: list[Message]
