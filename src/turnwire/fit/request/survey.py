"""One quick pass that finds out which repairs are worth running. Most histories need none."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...model.neutral import Media, Message, Opaque, ProviderOptions, Text, ToolCall, ToolResult
from ...model.signatures import CARRIER, ID_SEPARATOR
from .messages.sdk_marks import has_marks


class Survey(Struct, gc=False):
    unusual: list[int]
    """The messages that hold more than plain text, calls and results."""
    calls: list[ToolCall]
    paired: bool = True
    """Each call is answered at once, and in order."""
    late_system: bool = False
    neighbours: bool = False
    """An assistant message follows another."""
    compressed: bool = False
    carriers: bool = False
    media: bool = False
    marks: bool = False
    sdk_marks: bool = False
    opaque: bool = False

    def note(self, parts: Sequence[Any]) -> None:
        """Look closer at an unusual message's parts."""
        for part in parts:
            kind = type(part)
            if part.provider_options:
                self.note_options(part.provider_options)
            if kind is ToolResult:
                self.note_options(part.output_provider_options)
                self.note_options(part.provider_metadata)
                self.note(() if type(part.output) is str else part.output)
            elif kind is Media:
                self.media = True
            elif kind is Opaque:
                self.opaque = True
            if getattr(part, "cache", None):
                self.marks = True
            if (signature := getattr(part, "signature", None)) and signature.issuer == CARRIER:
                self.carriers = True

    def note_options(self, options: ProviderOptions | None) -> None:
        if options and has_marks(options):
            self.sdk_marks = True


def survey(messages: Sequence[Message]) -> Survey:
    calls: list[ToolCall] = []
    found = Survey([], calls)
    asked = answered = index = 0
    previous = "system"
    for message in messages:
        role, parts = message.role, message.parts
        odd = not parts or message.provider_options or message.name or message.phase or message.prefix
        if role != "tool":
            if answered < asked:
                found.paired, answered = False, asked
            if role == previous == "assistant":
                found.neighbours = True
            elif role == "system" != previous:
                found.late_system = True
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
                if ID_SEPARATOR in part.id:
                    odd = found.carriers = True
            elif type(part) is ToolResult and role == "tool":
                if answered < asked and calls[answered].id == part.tool_call_id:
                    answered += 1
                else:
                    found.paired = False
                output = part.output
                if (
                    part.is_error
                    or part.output_provider_options
                    or part.provider_metadata
                    or (output.isspace() if type(output) is str else _is_odd(output))
                ):
                    odd = True
            else:
                odd = True
                continue
            if part.cache or part.provider_options:
                odd = True
        if message.compressed:
            odd = found.compressed = True
        if odd:
            found.unusual.append(index)
            found.note(parts)
            if message.provider_options:
                found.note_options(message.provider_options)
        previous = role
        index += 1
    if answered < asked:
        found.paired = False
    return found


def _is_odd(output: Sequence[object]) -> bool:
    for part in output:
        if (
            type(part) is not Text
            or not part.text
            or part.text.isspace()
            or part.cache
            or part.citations
            or part.provider_options
        ):
            return True
    return False
