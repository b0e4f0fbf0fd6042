"""Streamed replies. Blocks, calls and citations are each numbered apart."""

from typing import Any

from msgspec.structs import replace

from turnwire_types import cohere as wire

from ...codec.decoding import Codec
from ...mapping.signs import foreign_to
from ...mapping.stream import StreamReader
from ...mapping.stream_writer import StreamWriter
from ...mapping.tables import optional
from ...model.neutral import Error, Part, PartEnd, Reasoning, StreamEnd, StreamStart, Text, ToolCall, Usage
from . import messages, response, sources

PLAN, CALL = "plan", "call"


class Reader(StreamReader):
    codec = Codec(wire.Event, foreign=foreign_to("cohere"))

    def __init__(self, *context: Any) -> None:
        super().__init__(*context)
        self._usage: Usage | None = None
        self._said: Any = None  # the key of the latest text, which stays open for the citations that follow it
        self._cited: list[wire.Citation] = []

    def read(self, event: wire.Event) -> None:
        held: Any = (delta := getattr(event, "delta", None)) and getattr(delta, "message", None)
        if type(event) is wire.ContentDelta or type(event) is wire.ContentStart:
            if piece := held and held.content:
                self._say(event.index or 0, Reasoning if piece.thinking else Text, piece.thinking or piece.text)
            if type(event) is wire.ContentDelta and event.logprobs:
                self.note(event)
        elif type(event) is wire.CallDelta:
            if function := held and held.tool_calls and held.tool_calls.function:
                self.add_arguments((CALL, event.index or 0), function.arguments or "", event, "/index")
        else:
            self._read_rare(event, held)

    def _say(self, key: Any, kind: type[Text | Reasoning], text: Any) -> None:
        if text:
            if key != self._said:
                self.shut(self._said)
                self._said = key
            self.write(key, kind, text)

    def _read_rare(self, event: wire.Event, held: Any) -> None:
        match event:
            case wire.MessageStart():
                self.start(event.id)
            case wire.PlanDelta() if held:
                self._say(PLAN, Text, held.tool_plan)
            case wire.CallStart() if held and held.tool_calls:
                self.shut(self._said or 0)
                call = self.reading.one(held.tool_calls, messages.read_call, held, "/tool_calls")
                self.open((CALL, event.index or 0), call)
            case wire.CallEnd():
                self.shut((CALL, event.index or 0))
            case wire.CitationStart() if held and held.citations:
                self._cite(held.citations)
            case wire.MessageEnd(delta=wire.Ending() as ending):
                self._end(ending)

    def _cite(self, item: wire.Citation) -> None:
        self._cited.append(item)
        citation = self.reading.one(item, sources.read_citation, None, "")
        if (opened := self.parts.get(self._said)) and type(opened.part) is Text:
            self.cite(opened, citation)
        else:
            self.spend(len(repr(item)))
            self.writing.report_at("", "citation_dropped", "content", "a citation came outside its text")

    def _end(self, ending: wire.Ending) -> None:
        if ending.error:
            self.fail_with(ending.error)
            return
        self.finish, self._usage = response.ENDINGS.read(ending.finish_reason), response.read_usage(ending.usage)
        self.shut(self._said or 0)
        for part in sources.listed(self._cited, self.reading):
            self.whole(part)
        self.end()

    def usage(self) -> Usage | None:
        return self._usage


class Writer(StreamWriter):
    one_at_a_time = True
    named_events = True
    ends_with_done = True

    def start(self, start: StreamStart) -> None:
        self._blocks = self._calls = self._citations = 0
        self._pieces: list[str] = []  # a citation repeats the words of its span
        empty = wire.Message(role="assistant", content=[], tool_plan="", tool_calls=[], citations=[])
        self.events.append(wire.MessageStart(id=optional(start.id), delta=wire.StartDelta(message=empty)))

    def part_start(self, index: int, part: Part) -> None:
        if type(part) is ToolCall:
            call = self.writing.restore(messages.write_call(part, self.writing, ""), part)
            self.events.append(wire.CallStart(index=self._calls, delta=_of_call(call)))
        elif type(part) is Text:
            self.events.append(wire.ContentStart(index=self._blocks, delta=_of_content(type="text", text="")))
        elif type(part) is Reasoning:
            self.events.append(wire.ContentStart(index=self._blocks, delta=_of_content(type="thinking", thinking="")))

    def part_delta(self, index: int, part: Part, text: str) -> None:
        if type(part) is Text:
            self._pieces.append(text)
            self.events.append(wire.ContentDelta(index=self._blocks, delta=_of_content(text=text)))
        elif type(part) is Reasoning:
            self.events.append(wire.ContentDelta(index=self._blocks, delta=_of_content(thinking=text)))
        else:
            piece = wire.ToolCall(function=wire.FunctionCall(arguments=text))
            self.events.append(wire.CallDelta(index=self._calls, delta=_of_call(piece)))

    def part_end(self, index: int, part: Part, end: PartEnd) -> None:
        if type(part) is ToolCall:
            self.events.append(wire.CallEnd(index=self._calls))
            self._calls += 1
        elif type(part) is Text or type(part) is Reasoning:
            if type(part) is Text and end.citations:
                self._cite(replace(part, text="".join(self._pieces), citations=end.citations))
            self.events.append(wire.ContentEnd(index=self._blocks))
            self._blocks += 1
            self._pieces.clear()

    def _cite(self, text: Text) -> None:
        for item in sources.write_citations(text, self._blocks, self.writing):
            delta = wire.CitationChange(message=wire.CitationHolder(citations=item))
            self.events += (
                wire.CitationStart(index=self._citations, delta=delta),
                wire.CitationEnd(index=self._citations),
            )
            self._citations += 1

    def end(self, end: StreamEnd) -> None:
        ending = wire.Ending(finish_reason=response.write_ending(end.finish), usage=response.write_usage(end.usage))
        self.events.append(wire.MessageEnd(delta=ending))

    def error(self, error: Error) -> None:
        self.events.append(wire.MessageEnd(delta=wire.Ending(finish_reason="ERROR", error=error.message or error.kind)))


def _of_content(**piece: Any) -> wire.ContentChange:
    return wire.ContentChange(message=wire.ContentHolder(content=wire.ContentPiece(**piece)))


def _of_call(call: Any) -> wire.CallChange:
    return wire.CallChange(message=wire.CallHolder(tool_calls=call))
