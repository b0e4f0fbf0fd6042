"""One quick pass that finds out which repairs are worth running. Most histories need none."""

from collections.abc import Sequence

from msgspec import Struct

from ..neutral import Message, Text, ToolCall, ToolResult


class Survey(Struct, gc=False):
    unusual: list[int]
    """The messages that hold more than plain text, calls and results."""
    calls: list[ToolCall]
    paired: bool
    """Each call is answered at once, and in order."""
    late_system: bool
    neighbours: bool
    """An assistant message follows another."""


def survey(messages: Sequence[Message]) -> Survey:
    unusual: list[int] = []
    calls: list[ToolCall] = []
    paired, late_system, neighbours = True, False, False
    asked = answered = 0
    previous = "system"
    for index, message in enumerate(messages):
        role, parts = message.role, message.parts
        odd = (
            not parts
            or message.provider_options
            or message.name
            or message.phase
            or message.prefix
            or message.compressed
        )
        if role != "tool":
            if answered < asked:
                paired, answered = False, asked
            if role == "assistant":
                neighbours = neighbours or previous == role
            elif role == "system" and previous != role:
                late_system = True
        previous = role
        for part in parts:
            if type(part) is Text and role != "tool":
                text = part.text
                if not text or text.isspace() or part.signature or part.citations or part.refusal or part.phase:
                    odd = True
            elif type(part) is ToolCall and role == "assistant":
                calls.append(part)
                asked += 1
                if part.signature or part.freeform or part.namespace:
                    odd = True
            elif type(part) is ToolResult and role == "tool":
                if answered < asked and calls[answered].id == part.tool_call_id:
                    answered += 1
                else:
                    paired = False
                if part.is_error or part.output_provider_options or not _is_plain(part.output):
                    odd = True
            else:
                odd = True
                continue
            if part.cache or part.provider_options:
                odd = True
        if odd:
            unusual.append(index)
    return Survey(unusual, calls, paired and answered == asked, late_system, neighbours)


def _is_plain(output: str | Sequence[object]) -> bool:
    if type(output) is str:
        return not output.isspace()
    for part in output:
        if (
            type(part) is not Text
            or not part.text
            or part.text.isspace()
            or part.cache
            or part.citations
            or part.provider_options
        ):
            return False
    return True
