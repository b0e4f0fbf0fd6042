"""Fit a stream's neutral events to the target, as `Reply` does for a whole reply, and pass them to its writer."""

from collections import deque
from collections.abc import Sequence
from io import StringIO
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...codec.values import dumps
from ...mapping.stream_writer import StreamWriter
from ...mapping.writing import Writing, parse_arguments
from ...model.ids import mint
from ...model.neutral import (
    Citation,
    Context,
    Event,
    Logprobs,
    Part,
    PartCited,
    PartDelta,
    PartEnd,
    PartStart,
    Reasoning,
    StreamEnd,
    StreamError,
    StreamStart,
    Text,
    ToolCall,
)
from ..extras import report_carried
from .choice import CUTS, MALFORMED, UNKNOWN_MODEL, Reply, report_lifetimes
from .originals import seed_of
from .spans import report_widened


class _Passing(Struct, gc=False):
    part: Any
    index: int | None = None
    """Among the parts written. None until there is something to write."""
    length: int = 0
    arguments: StringIO | None = None
    thought: list[str] | None = None
    """The reasoning so far, where the next call must carry it."""
    quoted: bool = False
    """The arguments start as a string, so they may be encoded twice, and wait for their end."""


class Relay:
    def __init__(self, writer: StreamWriter, writing: Writing, model: str | None, context: Context) -> None:
        self._writer = writer
        self._writing = writing
        writing.web_search = context.web_search
        self._model = model
        self._context = context
        self._reply = Reply(writing, context.tools, "", set(), writer.freeform_calls, context=context, renamed=model)
        self._parts: dict[int, _Passing] = {}
        self._waiting: dict[int, deque[Event]] = {}  # for a target that takes one part at a time
        # Clients run a call as soon as it ends, so its end waits for proof that the stream was not cut.
        self._ended_calls: list[_Passing] = []
        self._ended_texts: dict[int, int] = {}  # the index of each among the parts written
        self._written = 0
        self._broken_call = False

    def take(self, event: Event) -> None:
        if type(event) is PartDelta and (passing := self._parts.get(event.index)):
            text = event.text
            if passing.arguments is not None:
                passing.arguments.write(text)
                if not passing.length and text[:1] == '"' and not passing.part.freeform:
                    passing.quoted = True
                if passing.index is None or passing.quoted:
                    return
            elif passing.index is None:
                passing.index = self._begin(passing.part)
            if passing.thought is not None:
                passing.thought.append(text)
            passing.length += len(text)
            self._writer.part_delta(passing.index, passing.part, text)
        elif type(event) is PartStart or type(event) is PartEnd or type(event) is PartDelta:
            self._take_in_order(event)
        elif type(event) is StreamStart:
            self._start(event)
        elif type(event) is StreamEnd:
            self._end(event)
        elif type(event) is Logprobs:
            self._writer.logprobs(event.tokens)
        elif type(event) is PartCited:
            if citations := self._reply.text(Text("", citations=event.citations)).citations:
                self._cite(self._ended_texts.get(event.index), citations)
        elif type(event) is StreamError:
            self._writer.error(event.error)

    def begin_early(self) -> None:
        """Start a reply whose source has yet to."""
        if not self._reply.seed:
            self._start(StreamStart())

    def _start(self, start: StreamStart) -> None:
        model = self._model or start.model or self._context.model or UNKNOWN_MODEL
        seed = self._reply.seed = start.id or f"{seed_of(self._context)}{model}"
        self._reply.unnamed = not start.id
        self._writer.start(replace(start, id=start.id or mint("msg", seed, 0), model=model))

    def _end(self, end: StreamEnd) -> None:
        self._settle_calls(cut_off=end.finish.reason in CUTS)
        for step in self._reply.search_steps():
            self._write_whole(step)
        report_lifetimes(end.usage, self._writing)
        is_malformed = self._broken_call and end.finish.reason in ("stop", "tool_calls")
        self._writer.end(StreamEnd(self._reply.finish(MALFORMED if is_malformed else end.finish), end.usage))

    def _take_in_order(self, event: PartStart | PartDelta | PartEnd) -> None:
        if event.index in self._waiting or (type(event) is PartStart and self._parts and self._writer.one_at_a_time):
            self._waiting.setdefault(event.index, deque()).append(event)
            return
        self._take_now(event)
        while self._waiting and not self._parts:
            for held in self._waiting.pop(next(iter(self._waiting))):
                self._take_now(held)

    def _take_now(self, event: Event) -> None:
        if type(event) is PartStart:
            self._part_start(event)
        elif type(event) is PartEnd:
            self._part_end(self._parts.pop(event.index), event)
        else:
            self.take(event)

    def _part_start(self, start: PartStart) -> None:
        if self._writer.one_at_a_time or type(start.part) is not ToolCall:
            self._settle_calls(cut_off=False)
        elif self._ended_calls:
            self._fill_blank(self._ended_calls[-1])
        part, reply = start.part, self._reply
        passing = self._parts[start.index] = _Passing(part)
        if type(part) is ToolCall:
            passing.arguments = StringIO(newline="")
            if self._writer.whole_calls or not part.name or reply.is_reshaped(part):
                return
            *carriers, passing.part = reply.signed(reply.call(part))
            for carrier in carriers:
                self._write_whole(carrier)
            passing.index = self._begin(passing.part)
        elif type(part) is Text:
            if place := reply.before_text():
                self._write_whole(place)
            passing.part = reply.text(part)
        elif type(part) is Reasoning:
            passing.thought = [] if self._writing.format.signs_calls else None
        else:
            for fitted in reply.part(part):
                self._write_whole(fitted)
            return
        if part.provider_options:
            report_carried(part, self._writing)

    def _part_end(self, passing: _Passing, end: PartEnd) -> None:
        part, reply = passing.part, self._reply
        if passing.arguments is not None:
            self._ended_calls.append(passing)
        if type(part) is not Text and type(part) is not Reasoning:
            return
        reply.text_length += passing.length if type(part) is Text else 0
        too_late = passing.index is not None and self._writer.names_reasoning_first
        signed = Reasoning("".join(passing.thought)) if passing.thought else part
        own, carrier = (
            reply.signature(end.signature, signed, passing.length, too_late) if end.signature else (None, None)
        )
        citations = reply.text(Text("", citations=end.citations)).citations if end.citations else None
        if citations and self._writing.format.cites_blocks and type(part) is Text:
            report_widened(citations, passing.length, part, self._writing)
        if passing.index is not None:
            self._ended_texts[end.index] = passing.index
        elif citations:
            self._cite(None, citations)
        if passing.index is None and own:
            self._write_whole(replace(part, signature=own))
        elif passing.index is not None:
            self._writer.part_end(passing.index, part, PartEnd(passing.index, own, citations))
        if carrier:
            self._write_whole(carrier)

    def _cite(self, index: int | None, citations: Sequence[Citation]) -> None:
        if index is None:
            self._writing.report_at("", "citation_dropped", "content", "a citation came apart from its text")
        else:
            self._writer.cite(index, citations)

    def _settle_calls(self, *, cut_off: bool) -> None:
        calls, self._ended_calls = self._ended_calls, []
        for passing in calls:
            self._writer.cut_off = is_cut = cut_off and passing is calls[-1]
            if not is_cut:
                self._fill_blank(passing)
            self._end_call(passing, cut_off=is_cut)

    def _fill_blank(self, passing: _Passing) -> None:
        """A call that has left without arguments has none."""
        arguments = passing.arguments
        if passing.index is not None and arguments and not (passing.part.freeform or arguments.getvalue().strip()):
            arguments.write("{}")
            self._writer.part_delta(passing.index, passing.part, "{}")

    def _end_call(self, passing: _Passing, *, cut_off: bool) -> None:
        call, text = passing.part, passing.arguments.getvalue() if passing.arguments else ""
        if passing.index is None:
            for fitted in self._reply.part(replace(call, arguments=text), cut_off=cut_off):
                self._write_whole(fitted)
            return
        if passing.quoted:
            decoded = parse_arguments(text)
            self._writer.part_delta(passing.index, call, text if decoded is None else dumps(decoded))
        if self._writing.rules.arguments == "object" and (not text.strip() or parse_arguments(text) is None):
            # They have left already, and the client's SDK would complete them. So the reply must not ask for tools.
            self._broken_call = True
            self._reply.report_broken(call)
        self._writer.part_end(passing.index, call, PartEnd(passing.index))

    def _begin(self, part: Part) -> int:
        self._writer.part_start(self._written, part)
        self._written += 1
        return self._written - 1

    def _write_whole(self, part: Any) -> None:
        text = ""
        if type(part) is ToolCall and not self._writer.whole_calls:
            text = self._writing.argument_text(part)
        elif type(part) is Text or type(part) is Reasoning:
            text = part.text
        index = self._begin(part)
        if text:
            self._writer.part_delta(index, part, text)
        signature = part.signature if type(part) is Text or type(part) is Reasoning else None
        self._writer.part_end(index, part, PartEnd(index, signature))
