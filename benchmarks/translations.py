"""The cases that translate: generated traffic or recordings, between every two formats."""

from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

from .case import Case
from .forms import agent_run, decode, encode, forms_of, translation
from .traffic import FORMATS, script
from .traffic.script import LANDMARK, Json

PAIRS = list(permutations(FORMATS, 2))
RECORDINGS_PER_FILE = 8
RUN_STEPS = 60
SIGNED = "signed reasoning"


def requests() -> Iterator[Case]:
    scripts = {
        "one line": script.one_line(),
        "chat of 20": script.chat(10),
        "agent of 30": script.agent(3),
        "agent of 1000": script.agent(100),
        SIGNED: script.agent(3, signed=True),
    }
    for source, target in PAIRS:
        spell = FORMATS[source].request
        for label, conversation in scripts.items():
            yield from _generated("requests", label, "request", source, target, spell(conversation))
        unknown = _with_unknown_fields(spell(script.agent(3)))
        yield from _generated("unknown fields", "request", "request", source, target, unknown)
        interrupted = spell(script.agent(3, interrupted=True))
        yield from _generated("repairs", "interrupted agent", "request", source, target, interrupted)
        yield from _generated("base64", "2 MB image", "request", source, target, spell(script.picture(1_500_000)))


def runs() -> Iterator[Case]:
    """Every request of one long task. Claude's clients move a cache mark along as they go."""
    for source, target in PAIRS:
        bodies = [FORMATS[source].request(so_far) for so_far in script.run(RUN_STEPS)]
        for body in bodies[1:] if source == "anthropic" else ():
            body["messages"][-1]["content"][-1]["cache_control"] = {"type": "ephemeral"}
        yield agent_run(f"{RUN_STEPS} steps", source, target, bodies)


def responses() -> Iterator[Case]:
    turns = {"text": script.answer(5), "tool calls": script.step(2), SIGNED: script.step(2, signed=True)}
    for source, target in PAIRS:
        spell = FORMATS[source].response
        for label, turn in turns.items():
            yield from _generated("responses", label, "response", source, target, spell(turn))
        unknown = _with_unknown_fields(spell(script.step(2)))
        yield from _generated("unknown fields", "response", "response", source, target, unknown)


def streams() -> Iterator[Case]:
    turns = {"text": script.answer(8), "reasoning and calls": script.step(2, signed=True, patterns=10)}
    for source, target in PAIRS:
        for label, turn in turns.items():
            yield from _generated("streams", label, "stream", source, target, list(FORMATS[source].stream(turn)))


def _generated(group: str, label: str, kind: str, source: str, target: str, document: Any) -> Iterator[Case]:
    if (label, source) == (SIGNED, "openai-chat"):  # it has no signatures
        return
    for form in forms_of(kind, source, target):
        if not (form == "sdk" and group == "unknown fields"):  # google-genai drops them before it builds its object
            yield translation(group, label, kind, form, source, target, document, LANDMARK)


def _with_unknown_fields(body: Json) -> Json:
    """As after a provider's next release: a new field on the body, and one on its last message or choice."""
    body = decode(encode(body))
    items = next(
        body[key]
        for key in ("messages", "input", "contents", "choices", "candidates", "content", "output")
        if key in body
    )
    (items[-1] if isinstance(items, list) else items["message"])["trace_tag"] = "t-17"
    return body | {"routing_hint": {"region": "eu", "weight": 2}}


def recorded(folder: Path, kind: str) -> Iterator[Case]:
    """An even sample of `<format>/<kind>s.jsonl`, whose lines hold a `body`, or a stream's `events`."""
    for source, target in PAIRS:
        path = folder / source / f"{kind}s.jsonl"
        lines = path.read_text(encoding="utf-8-sig").split("\n") if path.exists() else []
        numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        for number, line in numbered[:: max(1, len(numbered) // RECORDINGS_PER_FILE)][:RECORDINGS_PER_FILE]:
            document = decode(line)["events" if kind == "stream" else "body"]
            for form in forms_of(kind, source, target):
                group = f"recorded streams, {form}" if kind == "stream" else "recorded requests and replies"
                if form != "sdk":
                    yield translation(group, f"{kind} {number}", kind, form, source, target, document)
