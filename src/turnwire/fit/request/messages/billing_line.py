"""Claude Code opens its system prompt with a line for Anthropic's billing. It changes, so it would defeat any cache."""

from collections.abc import Sequence

from ....mapping.writing import Writing
from ....model.neutral import Message, Text

BILLING_LINE = "x-anthropic-billing-header:"


def without_billing_line(messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    """For messages that open with a system message."""
    system = messages[0]
    if not (system.parts and type(first := system.parts[0]) is Text and first.text.startswith(BILLING_LINE)):
        return messages
    writing.report(first, "part_dropped", "info", "a billing line that only Anthropic reads was left out")
    rest = first.text.partition("\n")[2].lstrip("\r\n")
    parts = [writing.changed(first, text=rest), *system.parts[1:]] if rest else system.parts[1:]
    return [writing.changed(system, parts=parts), *messages[1:]] if parts else messages[1:]
