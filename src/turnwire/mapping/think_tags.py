"""Reasoning that stands at the start of a text between `<think>` tags, whole or in pieces."""

from typing import Any

from msgspec.structs import force_setattr, replace

from ..model.neutral import Citation, Message, Reasoning, Text
from ..model.signatures import ANTHROPIC, GOOGLE, OPENAI
from .hints import NATIVE_TEXT
from .reading import Reading

OPEN, CLOSE = "<think>", "</think>"
MAX_HELD = 256


def split_think(text: str) -> tuple[str, str]:
    """The reasoning and the rest. A block that never closes is all reasoning."""
    if not (start := text.lstrip()).startswith(OPEN):
        return "", text
    thought, _, rest = start[len(OPEN) :].partition(CLOSE)
    return thought.strip("\n") if thought.strip() else "", rest.lstrip()


def join_think(thought: str | None, text: str) -> str:
    return f"{OPEN}\n{thought}\n{CLOSE}\n\n{text}" if thought else text


def _writes_think_tags(reading: Reading) -> bool:
    """These vendors' models keep their reasoning apart, so they write the tag only when it is asked for as text."""
    return reading.issuer not in (ANTHROPIC, GOOGLE, OPENAI)


def lift_thought(message: Message, content: Any, reading: Reading) -> None:
    """Turn the block that starts the wire's `content` into reasoning, in the message that was just made of it."""
    if type(content) is not str or content.find(OPEN, 0, MAX_HELD) < 0 or not _writes_think_tags(reading):
        return
    thought, rest = split_think(content)
    parts = list(message.parts)
    at, said = next((at, part) for at, part in enumerate(parts) if type(part) is Text)
    if removed := len(content) - len(rest):
        force_setattr(said, "text", rest)
        force_setattr(said, "citations", said.citations and [_moved(one, removed) for one in said.citations])
        parts[at : at + 1] = [part for part in (reading.hint(Reasoning(thought), NATIVE_TEXT), said) if part.text]
        force_setattr(message, "parts", parts)


def _moved(citation: Citation, by: int) -> Citation:
    if citation.start is None or citation.end is None:
        return citation
    return replace(citation, start=max(citation.start - by, 0), end=max(citation.end - by, 0))


class ThinkSplitter:
    """It holds back only what may be part of a tag, or the line breaks beside one."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._held = ""
        self._step = self._before
        self._has_thought = False

    @property
    def is_watching(self) -> bool:
        """Whether `flush` would change anything."""
        return self._step != self._answer

    def feed(self, text: str) -> tuple[str, str]:
        """The reasoning and the answer that this piece settles."""
        text, self._held = self._held + text, ""
        return self._step(text)

    def flush(self) -> tuple[str, str]:
        """What was held, once the text has ended. Any later text is an answer."""
        held, self._held, step, self._step = self._held, "", self._step, self._answer
        return (held.rstrip("\n"), "") if step == self._inside else ("", held)

    def _before(self, text: str) -> tuple[str, str]:
        start = text.lstrip()
        if start.startswith(OPEN) and _writes_think_tags(self._reading):
            self._step = self._inside
            return self._inside(start[len(OPEN) :])
        if OPEN.startswith(start) and start != OPEN and len(text) < MAX_HELD:
            self._held = text
            return "", ""
        self._step = self._answer
        return "", text

    def _inside(self, text: str) -> tuple[str, str]:
        thought, closed, rest = (text if self._has_thought else text.lstrip("\n")).partition(CLOSE)
        if closed:
            self._step = self._after
            return thought.rstrip("\n") if self._has_thought or thought.strip() else "", self._after(rest)[1]
        tag = thought.rfind("<", -len(CLOSE))
        sure = thought[:tag] if tag >= 0 and CLOSE.startswith(thought[tag:]) else thought
        length = max(len(sure.rstrip("\n")) if self._has_thought or sure.strip() else 0, len(thought) - MAX_HELD)
        self._held, self._has_thought = thought[length:], self._has_thought or length > 0
        return thought[:length], ""

    def _after(self, text: str) -> tuple[str, str]:
        if text := text.lstrip():
            self._step = self._answer
        return "", text

    def _answer(self, text: str) -> tuple[str, str]:
        return "", text
