"""A leading `<think>` block in a reply: whose it is, and `split_think` for text that comes in pieces."""

from ..model.signatures import ANTHROPIC, GOOGLE, OPENAI
from .reading import Reading
from .think import CLOSE, OPEN

MAX_HELD = 256


def writes_think_tags(reading: Reading) -> bool:
    """These vendors' models keep their reasoning apart, so they write the tag only when it is asked for as text."""
    return reading.issuer not in (ANTHROPIC, GOOGLE, OPENAI)


class ThinkSplitter:
    """It holds back only what may be part of a tag, or the line breaks beside one."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._held = ""
        self._step = self._before
        self._has_thought = False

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
        if start.startswith(OPEN) and writes_think_tags(self._reading):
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
