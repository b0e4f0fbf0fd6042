"""What a format's stream writer builds on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from ..model.neutral import (
    Citation,
    Error,
    Part,
    PartEnd,
    StreamEnd,
    StreamStart,
    TokenLogprob,
)
from .writing import Writing


class StreamWriter(ABC):
    """Turns fitted neutral events into a format's, which gather in `events`. Indexes count the parts written."""

    one_at_a_time: ClassVar[bool] = False
    """A part must end before the next begins."""
    whole_calls: ClassVar[bool] = False
    """A call comes to `part_start` with its arguments."""
    freeform_calls: ClassVar[bool] = True
    """Its events define calls of raw text. Where they do not, only a client that declared such a tool gets one."""
    names_reasoning_first: ClassVar[bool] = False
    """Reasoning gets its id as it starts, so a signature that comes later with an id of its own needs a carrier."""
    starts_to_keep_alive: ClassVar[bool] = False
    """No event may come before the start. So a keep-alive may bring an early `start`, and the real one follows."""
    named_events: ClassVar[bool | str] = False
    """In SSE, an event is named after its type, or after the member that this is."""
    ends_with_done: ClassVar[bool] = False

    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self.events: list[Any] = []
        self.cut_off = False
        """The reply was cut off in the call that is ending."""

    @abstractmethod
    def start(self, start: StreamStart) -> None: ...

    @abstractmethod
    def part_start(self, index: int, part: Part) -> None: ...

    @abstractmethod
    def part_delta(self, index: int, part: Part, text: str) -> None: ...

    @abstractmethod
    def part_end(self, index: int, part: Part, end: PartEnd) -> None: ...

    @abstractmethod
    def end(self, end: StreamEnd) -> None: ...

    def logprobs(self, tokens: Sequence[TokenLogprob]) -> None:
        self.writing.report_unsupported("", self.writing.reading.format.paths.get("tokens", "/logprobs"), "info")

    def cite(self, index: int, citations: Sequence[Citation]) -> None:
        """Add sources to a text that has ended."""
        self.writing.report_at("", "citation_dropped", "content", "a citation came after its text had ended")

    def keep_alive(self) -> None:  # noqa: B027
        """Add an event that changes nothing, if the format has one. `start` may not have been called."""

    @abstractmethod
    def error(self, error: Error) -> None: ...
