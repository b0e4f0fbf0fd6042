"""Streamed replies. Each line is a small reply, and calls come whole."""

from collections.abc import Sequence
from typing import Any

from turnwire_types import ollama as wire

from ...codec.decoding import Codec
from ...mapping.signs import foreign_to
from ...mapping.stream import SAID, StreamReader
from ...mapping.stream_writer import StreamWriter
from ...mapping.tables import optional
from ...mapping.think_tags import ThinkSplitter
from ...model.neutral import Error, Part, PartEnd, Reasoning, StreamEnd, StreamStart, Text, TokenLogprob, Usage
from .._shared import logprobs
from .._shared.times import read_time, write_time
from . import messages, response


class Reader(StreamReader):
    codec = Codec(wire.Event, foreign=foreign_to("ollama"))

    def __init__(self, *context: Any) -> None:
        super().__init__(*context)
        self._usage: Usage | None = None
        self._think = ThinkSplitter(self.reading)

    def read(self, event: wire.Event) -> None:
        if event.error:
            self.fail_with(event.error)
            return
        if not self.started:
            self.start(None, event.model, read_time(event.created_at))
        if message := event.message:
            if message.thinking:
                self.write(SAID, Reasoning, message.thinking)
            if text := message.content:
                if (opened := self.parts.get(SAID)) and type(opened.part) is Text:
                    self.add(opened, text)
                else:
                    self._say(*self._think.feed(text))
            if message.tool_calls or message.images:
                self._read_whole(message, event)
        if event.logprobs:
            self.logprobs(logprobs.read(event.logprobs))
        if event.done:
            self._say(*self._think.flush())
            self.note(event)
            self.finish, self._usage = response.read_finish(event), response.read_usage(event)
            self.end()

    def _say(self, thought: str, text: str) -> None:
        if thought:
            self.write(SAID, Reasoning, thought)
        if text:
            self.write(SAID, Text, text)

    def _read_whole(self, message: wire.Message, event: wire.Event) -> None:
        reading = self.reading
        reading.scratch = reading.scratch or response.calls_of(event)
        self._say(*self._think.flush())
        self.shut(SAID)
        calls = reading.each(message.tool_calls or [], messages.read_call, message, "/tool_calls")
        parts: list[Part] = [*messages.read_images(message, reading), *calls]
        for part in parts:
            self.whole(part)

    def usage(self) -> Usage | None:
        return self._usage


class Writer(StreamWriter):
    whole_calls = True
    _model: Any = ""
    _time = write_time(None)

    def start(self, start: StreamStart) -> None:
        self._model, self._time = optional(start.model), write_time(start.created)

    def _send(self, message: Any) -> None:
        self.events.append(wire.Response(model=self._model, created_at=self._time, message=message, done=False))

    def part_start(self, index: int, part: Part) -> None:
        if type(part) is not Text and type(part) is not Reasoning:
            message = messages.write_parts("assistant", [part], self.writing)
            message.content = ""
            self._send(message)

    def part_delta(self, index: int, part: Part, text: str) -> None:
        if type(part) is Reasoning:
            self._send(wire.Message(role="assistant", content="", thinking=text))
        else:
            self._send(wire.Message(role="assistant", content=text))

    def part_end(self, index: int, part: Part, end: PartEnd) -> None:
        pass

    def logprobs(self, tokens: Sequence[TokenLogprob]) -> None:
        self._send(wire.Message(role="assistant", content=""))
        self.events[-1].logprobs = logprobs.write(tokens, wire.TokenLogprob)

    def end(self, end: StreamEnd) -> None:
        message = wire.Message(role="assistant", content="")
        self.events.append(response.write_last(message, self._model, self._time, end.finish, end.usage))

    def keep_alive(self) -> None:
        """Its clients parse every line, even a blank one."""
        self._send(wire.Message(role="assistant", content=""))

    def error(self, error: Error) -> None:
        self.events.append(response.write_error(error))
