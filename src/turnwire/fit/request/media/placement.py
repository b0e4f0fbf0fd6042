"""Media that must move to a message that can hold it."""

from collections.abc import Sequence
from typing import Any

from ....mapping.writing import Writing
from ....model.neutral import Media, Message, Text, ToolResult
from ...walk import map_parts
from .support import is_among


def holds_media(message: Message) -> bool:
    for part in message.parts:
        if type(part) is Media or (
            type(part) is ToolResult and type(part.output) is not str and Media in map(type, part.output)
        ):
            return True
    return False


def move_media(messages: Sequence[Message], writing: Writing) -> list[Message]:
    """What a result or a turn cannot hold goes into a user message, after the last result of that step."""
    placed: list[Message] = []
    moved: list[Any] = []

    def lift(part: Any, result: ToolResult | None) -> Any:
        if type(part) is not Media:
            return part
        allowed = writing.rules.result_media if result else writing.rules.assistant_media if role == "assistant" else ()
        if is_among(part.media_type, allowed) or (role == "assistant" and writing.own(part).get("id")):
            return part
        origin = f"the result of call {result.tool_call_id}" if result else f"the {role} message above"
        writing.report(part, "media_moved", "info", f"{writing.format.name} takes this media in a user message only")
        moved.extend((Text(f"[Attachment from {origin}]"), part))
        return writing.derived(Text("[See the attachment in the next user message]"), part)

    for message in messages:
        role = message.role
        if moved and role != "tool" and not role == "system" == placed[-1].role:
            placed.append(Message("user", moved))
            moved = []
        placed.append(map_parts(message, lift, writing) if role != "user" and holds_media(message) else message)
    return [*placed, Message("user", moved)] if moved else placed
