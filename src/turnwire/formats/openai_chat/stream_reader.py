"""Read a streamed reply."""

from typing import Any

from msgspec.structs import asdict, replace

from turnwire_types import openai_chat as wire

from ...codec.decoding import Codec
from ...mapping.signs import foreign_to
from ...mapping.stream import SAID, StreamReader
from ...mapping.think_tags import ThinkSplitter
from ...model.neutral import (
    Citation,
    Reasoning,
    Signature,
    Text,
    Usage,
)
from ...model.signatures import GOOGLE, checksum
from . import content, reasoning, response, speech
from .mends import MENDS
from .stream_calls import Calls


class Reader(StreamReader):
    codec = Codec(wire.Event, foreign=foreign_to("openai-chat"), mends=MENDS)

    def __init__(self, *context: Any) -> None:
        super().__init__(*context)
        self._usage: wire.Usage | None = None
        self._counted_last = False
        self._calls = Calls(self, self._sign)
        self._citations: list[Citation] = []  # some servers send them ahead of the text
        self._listed: wire.Event | None = None  # the latest chunk that lists the sources
        self._think = ThinkSplitter(self.reading)
        self._offset = 0  # the length of the think block, which the annotations' spans count
        self._cited = False

    def read(self, event: wire.Event) -> None:
        if event.error:
            self.fail_with(event)
            return
        if usage := event.usage or (event.x_groq and event.x_groq.usage):
            self._count_tokens(usage)
            self._counted_last = not event.choices
            self.note(event)
        if not self.started and (event.id or event.choices):
            self.start(event.id, event.model, event.created)
            self.note(event)
        if event.citations:
            self._listed = event
        for choice in event.choices or ():
            self._counted_last = False
            if choice.index:
                self.drop_choice()
                continue
            if delta := choice.delta:
                self._read_delta(delta)
            if choice.finish_reason or choice.logprobs or choice.error or choice.usage:
                self._read_ending(choice)

    def _count_tokens(self, usage: wire.Usage) -> None:
        """Some servers follow the counts with an object that is empty, or of zeros."""
        earlier = self._usage
        if earlier is None or usage.prompt_tokens:
            self._usage = usage
        else:
            self._usage = replace(
                earlier, **{name: now for name, now in asdict(usage).items() if type(now) is int and now}
            )

    def _read_delta(self, delta: wire.Delta) -> None:
        if delta.reasoning_details or delta.thinking_blocks:
            self._read_details(delta)
        elif thought := delta.reasoning_content or delta.reasoning or delta.reasoning_text:
            self._say(Reasoning, thought)
        if text := delta.content:
            if type(text) is not str:
                self._read_parts(text, delta)
            elif (opened := self.parts.get(SAID)) and type(opened.part) is Text and not opened.part.refusal:
                self.add(opened, text)
            else:
                self._offset += len(text)
                self._say_split(*self._think.feed(text))
        if delta.tool_calls:
            self._read_calls(delta.tool_calls)
        if (
            delta.refusal
            or delta.annotations
            or delta.images
            or delta.extra_content
            or delta.function_call
            or delta.audio
        ):
            self._read_rare(delta)

    def _say_split(self, thought: str, text: str) -> None:
        if thought:
            self._say(Reasoning, thought)
        if text:
            self._say(Text, text)
            self._offset -= len(text)

    def _say(self, kind: type[Text | Reasoning], text: str, *, refusal: bool = False) -> None:
        opened = self.parts.get(SAID)
        if opened is None or type(opened.part) is not kind or getattr(opened.part, "refusal", False) != refusal:
            self._end_saying()
            self._calls.settle()
            if refusal:
                self.open(SAID, Text("", refusal=True))
            self.write(SAID, kind, text)
        else:
            self.add(opened, text)

    def _end_saying(self) -> None:
        if opened := self.parts.get(SAID):
            if type(opened.part) is Text and not opened.part.refusal:
                self._cite()
            self.shut(SAID)

    def _cite(self) -> None:
        if not (self._citations or self._listed):
            return
        listed = content.listed_citations(self._listed) if self._listed and not self._cited else []
        citations, self._citations = self._citations or listed, []
        self._cited = self._cited or bool(citations)
        self.cite_spans(citations, self._offset)

    def _read_calls(self, pieces: list[wire.ToolCall]) -> None:
        is_saying = self._think.is_watching or SAID in self.parts
        if is_saying and any(piece.id or piece.function or piece.custom for piece in pieces):
            self._say_split(*self._think.flush())
            self._end_saying()
        for piece in pieces:
            self._calls.read(piece)

    def _read_parts(self, items: Any, delta: wire.Delta) -> None:
        for part in self.reading.each(items, content.read_part, delta, "/content"):
            if type(part) is not Text and type(part) is not Reasoning:
                self._end_saying()
                self.whole(part)
            elif part.text:
                self._say(type(part), part.text, refusal=getattr(part, "refusal", False))

    def _read_details(self, delta: wire.Delta) -> None:
        """The plain field repeats the details' text, and a last detail may repeat all of it with the signature."""
        plain = reasoning.plain_text(delta)
        blocks = reasoning.read_blocks(delta, self.reading)
        if plain and not any(block.text for block in blocks):
            self._say(Reasoning, plain)
        for block in blocks:
            opened = self.parts.get(SAID)
            repeats = (
                opened
                and blocks[-1].signature
                and opened.length == len(block.text)
                and opened.checksum == checksum(block.text)
            )
            if block.text and (plain or not repeats):
                self._say(Reasoning, block.text)
            if block.signature:
                self._sign(block.signature)

    def _sign(self, signature: Signature | None) -> None:
        """It ends the reasoning that is open, unless it stands for a block of its own."""
        if signature is None:
            return
        if signature.redacted or signature.issuer == GOOGLE:
            self._end_saying()
        self._say(Reasoning, "")
        self.parts[SAID].signature = signature
        self.shut(SAID)

    def _read_rare(self, delta: wire.Delta) -> None:
        if delta.refusal:
            self._say(Text, delta.refusal, refusal=True)
        self.spend(100 * len(delta.annotations or ()))
        self._citations += self.reading.each(delta.annotations or [], content.read_citation, delta, "/annotations")
        self._read_parts(delta.images or [], delta)
        for part in speech.read(delta.audio, streamed=True) if delta.audio else ():
            if type(part) is not Text:
                self._end_saying()
                self.whole(part)
            elif not delta.content:
                self._say(Text, part.text)
        self._sign(reasoning.read_extra(delta.extra_content))
        if (legacy := delta.function_call) and (legacy.name or legacy.arguments):
            self._read_calls([wire.ToolCall(function=legacy)])

    def _read_ending(self, choice: wire.ChunkChoice) -> None:
        self.note(choice)
        if choice.message and choice.finish_reason and self.is_empty:
            self._read_delta(choice.message)
        if choice.logprobs:
            self.logprobs(response.read_logprobs(choice.logprobs))
        if choice.usage:
            self._count_tokens(choice.usage)
        finish = response.read_finish(choice)
        if choice.error or choice.finish_reason == "error":
            self.fail_with(choice.error or response.FAILED)
        elif finish and (self.finish is None or self.finish.reason == "stop"):
            self.finish = finish
            self._calls.settle()

    def done(self) -> None:
        if self.finish is None and self.started and not self.ended and not self._calls.is_cut(blank_too=False):
            self.guess_finish()
        self.end()

    def exhausted(self) -> None:
        """A chunk of counts alone is only ever sent after the last choice."""
        if self._counted_last and not self._calls.is_cut(blank_too=True):
            self.done()
        self.end()

    def end(self) -> None:
        if self.finish and not self.ended:
            self._say_split(*self._think.flush())
            self._cite()
            self.shut(SAID)
            self._calls.settle(ended=True)
        super().end()

    def usage(self) -> Usage | None:
        return response.read_usage(self._usage) if self._usage else None
