"""Streamed replies."""

from typing import Any

from msgspec.structs import asdict, replace

from turnwire_types import gemini_interactions as wire

from ...codec.decoding import Codec
from ...codec.values import Json, dumps
from ...mapping.signs import foreign_to
from ...mapping.stream import StreamReader
from ...mapping.stream_writer import StreamWriter
from ...model.neutral import Error, Opaque, Part, PartEnd, Reasoning, StreamEnd, StreamStart, Text, ToolCall, Usage
from ...model.signatures import GOOGLE, sign
from .._shared.spans import in_characters
from .._shared.times import read_time
from . import content, response, steps

_MEDIA = {kind.__struct_config__.tag: kind for kind in content.KINDS}


class Reader(StreamReader):
    codec = Codec(wire.Event, foreign=foreign_to("gemini-interactions"))

    def __init__(self, *context: Any) -> None:
        super().__init__(*context)
        self._usages: list[Usage | None] = [None]  # one for each hop of a reply that the client resumes
        self._hosted: dict[Any, Json] = {}  # steps that can only be passed on whole
        self._pieces: list[str] = []  # of the latest text, in whose bytes citations count

    def read(self, event: wire.Event) -> None:
        if delta := event.delta:
            if delta.type == "text":
                self._say(event.index, delta.text or "")
            else:
                self._grow(event, delta)
        elif event.step:
            self._begin(event.index, event.step)
        elif event.event_type == "step.stop":
            self._stop(event.index)
        elif event.event_type == "error":
            self.fail_with(event.error or event)
        elif event.interaction:
            self._read_frame(event.interaction, event.event_type == "interaction.completed")
        if event.usage:
            self._usages[-1] = response.read_usage(event.usage)

    def _say(self, index: Any, text: str) -> None:
        if index not in self.parts:
            self._pieces.clear()
        self._pieces.append(text)
        self.write(index, Text, text)

    def _read_frame(self, frame: wire.Response, is_last: bool) -> None:
        self.start(frame.id, frame.model, read_time(frame.created))
        self.finish = None
        if frame.usage:
            self._usages[-1] = response.read_usage(frame.usage)
        if is_last and frame.status == "failed" and frame.errors:
            self.fail_with(frame.errors[0])
        elif is_last:
            self.note(frame)
            self.finish = response.ENDINGS.read(frame.status)
            for index in [*self._hosted, *self.parts]:
                self._stop(index)
            self._usages.append(None)
            if frame.status != response.CONTINUES:
                self.end()

    def _begin(self, index: Any, step: wire.Item) -> None:
        made = self.reading.one(step, response.read_step, None, "")
        if type(made) is Opaque:
            self.spend(len(dumps(made.value)))
            self._hosted[index] = dict(made.value)
            return
        for part in made if type(made) is list else [made]:
            if type(part) is Text and not part.citations:
                if part.text:
                    self._say(index, part.text)
            elif type(part) is Reasoning or type(part) is ToolCall:
                self.open(index, part)
            else:
                self.shut(index)
                self.whole(part)

    def _grow(self, event: wire.Event, delta: wire.Delta) -> None:
        index, reading = event.index, self.reading
        if index in self._hosted:
            fields = {key: value for key, value in reading.plain(delta).items() if key != "type"}
            self.spend(len(dumps(fields)))
            self._hosted[index] |= fields
        elif delta.type == "arguments_delta":
            text = delta.arguments or ""
            self.add_arguments(index, text if isinstance(text, str) else dumps(text), event, "/index")
        elif delta.type == "thought_signature":
            self.write(index, Reasoning, "").signature = sign(GOOGLE, delta.signature or None)
        elif delta.type == "thought_summary" and type(delta.content) is wire.Text:
            self.write(index, Reasoning, delta.content.text)
        elif delta.type in _MEDIA and (delta.data or delta.uri):
            self.shut(index)
            block = _MEDIA[delta.type](data=delta.data, uri=delta.uri, mime_type=delta.mime_type)
            self.whole(content.read_block(block, reading))
        elif delta.type != "text_annotation_delta":
            self.writing.report_at("", "part_dropped", "content", f"a `{delta.type:.40}` delta has no counterpart")
        if delta.annotations and (opened := self.parts.get(index)) and type(opened.part) is Text:
            encoded = "".join(self._pieces).encode()
            spans = [(note.start_index or 0, note.end_index or len(encoded)) for note in delta.annotations]
            for citation in content.read_citations(delta, in_characters(spans, encoded), reading):
                self.cite(opened, citation)

    def _stop(self, index: Any) -> None:
        if index in self._hosted:
            self.whole(Opaque(self.reading.format.home, self._hosted.pop(index)))
        self.shut(index)

    def usage(self) -> Usage | None:
        if len(hops := [usage for usage in self._usages if usage]) < 2:
            return hops[0] if hops else None
        return Usage(
            *(sum(filter(None, counts)) for counts in zip(*(asdict(hop).values() for hop in hops), strict=True))
        )


class Writer(StreamWriter):
    one_at_a_time = True
    named_events = "event_type"
    ends_with_done = True

    def start(self, start: StreamStart) -> None:
        self._start, self._index = start, -1
        self._pieces: list[str] = []
        frame = response.write_frame(start.id, start.model, start.created, None, None)
        self.events.append(wire.Event(event_type="interaction.created", interaction=frame))

    def _begin(self, step: Any) -> None:
        self._index += 1
        self.events.append(wire.Event(event_type="step.start", index=self._index, step=step))

    def _grow(self, delta: Any) -> None:
        self.events.append(wire.Event(event_type="step.delta", index=self._index, delta=delta))

    def _stop(self, signature: Any = None) -> None:
        if signature:
            self._grow(wire.Delta(type="thought_signature", signature=signature.value))
        self.events.append(wire.Event(event_type="step.stop", index=self._index))

    def _sign(self, signature: Any) -> None:
        """In a thought of its own."""
        if signature:
            self._begin(wire.Thought())
            self._stop(signature)

    def part_start(self, index: int, part: Part) -> None:
        if type(part) is Text or type(part) is Reasoning:
            self._begin(wire.ModelOutput() if type(part) is Text else wire.Thought())
        elif type(part) is Opaque:
            self._begin(part.value)
        elif type(part) is ToolCall:
            self._sign(part.signature)
            self._begin(self.writing.each([replace(part, arguments={})], steps.write_step)[0])
        else:
            self._sign(getattr(part, "signature", None))
            self._begin(wire.ModelOutput())
            self._grow(self.writing.each([part], content.write_block)[0])

    def part_delta(self, index: int, part: Part, text: str) -> None:
        if type(part) is Text:
            self._pieces.append(text)
            self._grow(wire.Delta(type="text", text=text))
        elif type(part) is Reasoning:
            self._grow(wire.Delta(type="thought_summary", content=wire.Text(text=text)))
        else:
            self._grow(wire.Delta(type="arguments_delta", arguments=text))

    def part_end(self, index: int, part: Part, end: PartEnd) -> None:
        if type(part) is not Text:
            self._stop(end.signature)
            return
        if end.citations:
            cited = content.write_citations(Text("".join(self._pieces), citations=end.citations), self.writing)
            self._grow(wire.Delta(type="text_annotation_delta", annotations=cited))
        self._pieces.clear()
        self._stop()
        self._sign(end.signature)

    def end(self, end: StreamEnd) -> None:
        frame = response.write_frame(self._start.id, self._start.model, self._start.created, end.finish, end.usage)
        self.events.append(wire.Event(event_type="interaction.completed", interaction=frame))

    def error(self, error: Error) -> None:
        self.events.append(wire.Event(event_type="error", error=response.write_error(error).error))
