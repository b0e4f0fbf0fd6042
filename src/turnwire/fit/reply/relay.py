"""Fit a stream's neutral events to the target, as `Reply` does for a whole reply, and pass them to its writer."""

from collections.abc import Sequence
from io import StringIO
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...codec.values import dumps
from ...mapping.stream import Sink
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
    writer: StreamWriter
    part: Any
    index: Any = None
    """Among the parts written. None until there is something to write."""
    length: int = 0
    kept: StringIO | None = None
    """A call's arguments so far, or the reasoning where the next call must carry it."""
    quoted: bool = False
    """The arguments start as a string, so they may be encoded twice, and wait for their end."""

    def write(self, text: str) -> None:
        if self.kept is not None:
            self.kept.write(text)
        self.length += len(text)
        self.writer.part_delta(self.index, self.part, text)

    def hold(self, text: str) -> None:
        assert self.kept
        self.kept.write(text)


class Relay:
    def __init__(self, writer: StreamWriter, writing: Writing, model: str | None, context: Context) -> None:
        self._writer = writer
        self._writing = writing
        writing.web_search = context.web_search
        self._model = model
        self._context = context
        self._reply = Reply(writing, context, model, offers_freeform=writer.freeform_calls)
        self._parts: dict[int, _Passing] = {}
        self._waiting: dict[int, list[Event]] = {}  # for a target that takes one part at a time
        # Clients run a call as soon as it ends, so its end waits for proof that the stream was not cut.
        self._ended_calls: list[_Passing] = []
        self._ended_texts: dict[int, int] = {}  # the index of each among the parts written
        self._written = 0
        self._broken_call = False

    def take(self, event: Event) -> Sink | None:
        if type(event) is PartDelta:
            if passing := self._parts.get(event.index):
                return self._first_delta(passing, event.text)
            self._waiting[event.index].append(event)
        elif type(event) is PartStart:
            if self._parts and self._writer.one_at_a_time:
                self._waiting[event.index] = [event]
            else:
                self._part_start(event)
        elif type(event) is PartEnd:
            if passing := self._parts.pop(event.index, None):
                self._part_end(passing, event)
                if self._waiting:
                    self._release()
            else:
                self._waiting[event.index].append(event)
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
        return None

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
        if self._ended_calls:
            self._settle_calls(cut_off=end.finish.reason in CUTS)
        for step in self._reply.search_steps() if self._reply.sources else ():
            self._write_whole(step)
        report_lifetimes(end.usage, self._writing)
        is_malformed = self._broken_call and end.finish.reason in ("stop", "tool_calls")
        self._writer.end(StreamEnd(self._reply.finish(MALFORMED if is_malformed else end.finish), end.usage))

    def _release(self) -> None:
        """Pass on the parts that have waited, up to one that is still open."""
        while self._waiting and not self._parts:
            for event in self._waiting.pop(next(iter(self._waiting))):
                if type(event) is PartEnd:  # `take` would release the next part, one call deeper each time
                    self._part_end(self._parts.pop(event.index), event)
                else:
                    self.take(event)

    def _first_delta(self, passing: _Passing, text: str) -> Sink:
        """It settles where the rest of the part's text goes."""
        if type(passing.part) is not ToolCall:
            if passing.index is None:
                passing.index = self._begin(passing.part)
        elif not passing.length and text[:1] == '"' and not passing.part.freeform:
            passing.quoted = True
        sink = passing.hold if passing.index is None or passing.quoted else passing.write
        sink(text)
        return sink

    def _part_start(self, start: PartStart) -> None:
        part, reply = start.part, self._reply
        if self._ended_calls:
            if self._writer.one_at_a_time or type(part) is not ToolCall:
                self._settle_calls(cut_off=False)
            else:
                self._fill_blank(self._ended_calls[-1])
        passing = self._parts[start.index] = _Passing(self._writer, part)
        if type(part) is ToolCall:
            passing.kept = StringIO(newline="")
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
            passing.kept = StringIO(newline="") if self._writing.format.signs_calls else None
        else:
            for fitted in reply.part(part):
                self._write_whole(fitted)
            return
        if part.provider_options:
            report_carried(part, self._writing)

    def _part_end(self, passing: _Passing, end: PartEnd) -> None:
        part, reply = passing.part, self._reply
        if type(part) is ToolCall:
            self._ended_calls.append(passing)
        if type(part) is not Text and type(part) is not Reasoning:
            return
        reply.text_length += passing.length if type(part) is Text else 0
        too_late = passing.index is not None and self._writer.names_reasoning_first
        signed = Reasoning(passing.kept.getvalue()) if passing.kept and passing.length else part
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
        arguments = passing.kept
        if passing.index is not None and arguments and not (passing.part.freeform or arguments.getvalue().strip()):
            arguments.write("{}")
            self._writer.part_delta(passing.index, passing.part, "{}")

    def _end_call(self, passing: _Passing, *, cut_off: bool) -> None:
        call, text = passing.part, passing.kept.getvalue() if passing.kept else ""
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
