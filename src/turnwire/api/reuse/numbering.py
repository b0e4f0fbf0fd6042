"""Calls that came without ids are numbered as they are read, so those after a left-out run must count it in."""

from collections.abc import Mapping, Sequence

from msgspec.structs import force_setattr

from ...mapping.calls import Calls
from ...model.ids import is_minted, may_hold_minted
from ...model.neutral import Message, ToolCall, ToolResult

Numbers = Mapping[str, range]
"""For each tool, the numbers of some neighbouring calls."""
NO_NUMBERS: Numbers = {}


def joined(earlier: Numbers, later: Numbers) -> Numbers:
    if not (earlier and later):
        return earlier or later
    return {**earlier, **{name: range(earlier.get(name, own).start, own.stop) for name, own in later.items()}}


def numbers_in(messages: Sequence[Message], by_id: Mapping[str, Numbers]) -> Numbers:
    numbers = NO_NUMBERS
    for message in messages if by_id else ():
        for call in message.tool_calls:
            numbers = joined(numbers, by_id.get(call.id, NO_NUMBERS))
    return numbers


def renumber(
    messages: Sequence[Message], left_out: Mapping[int, Numbers], calls: Calls, text: bytes
) -> dict[str, Numbers] | None:
    """Give the calls the ids that they have in the whole request, and return the number behind each.

    `left_out` is by the message that follows each run, and `text` is the input. None means that a run's ids, or which
    call a result answers, might differ in the whole.
    """
    has_minted, counts = bool(calls.counts), calls.counts
    if has_minted and may_hold_minted(text):
        return None
    counts.clear()
    ids: dict[str, str] = {}
    numbers: dict[str, Numbers] = {}
    for index, message in enumerate(messages):
        for name, own in left_out.get(index, NO_NUMBERS).items():
            if counts.get(name, 0) != own.start:
                return None
            counts[name] = own.stop
        for part in message.parts:
            if type(part) is ToolCall and is_minted(part.id):
                if has_minted:
                    ids[part.id] = id = calls.mint(part.name)
                    numbers[id] = {part.name: range(counts[part.name] - 1, counts[part.name])}
                    force_setattr(part, "id", id)
                elif part.id.encode() not in text:  # its format counts in a way of its own
                    return None
            elif has_minted and type(part) is ToolResult and is_minted(part.tool_call_id):
                if part.tool_call_id not in ids:
                    return None
                force_setattr(part, "tool_call_id", ids[part.tool_call_id])
    return numbers
