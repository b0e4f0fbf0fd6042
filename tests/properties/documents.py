"""Strategies for requests, replies and streams as each format spells them."""

import json
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import turnwire as tw
from benchmarks.traffic import FORMATS, script

from .conversations import replies, requests
from .targets import NEUTRAL, PROVIDERS, STORES, Target, messages_of

ANSWER = {"role": "assistant", "parts": [{"type": "text", "text": "Done."}]}
QUESTION = {"role": "user", "parts": [{"type": "text", "text": "And then?"}]}


def for_all(*strategies):
    """`given`, with half the examples, for a test that sends each of them to every target."""
    return lambda test: settings(max_examples=settings().max_examples // 2)(given(*strategies)(test))


@st.composite
def bodies(draw):
    """A request in any format. Writing it repaired it, so it loses a message afterwards."""
    source, body = draw(st.sampled_from([NEUTRAL, *PROVIDERS, *STORES])), draw(requests())
    if source is not NEUTRAL:
        body["messages"] = [QUESTION, *body["messages"], QUESTION]
        body = tw.translate_request(body, "turnwire", source.format, model=source.model).data
        if len(messages := messages_of(body)) > 1:
            del messages[draw(st.integers(0, len(messages) - 1))]
    return source, body


@st.composite
def answers(draw, providers=PROVIDERS):
    """A provider, and a reply as it spells it."""
    provider = draw(st.sampled_from(providers))
    reply = draw(replies(provider.issuer))
    return provider, tw.translate_response(reply, "turnwire", provider.format, model=provider.model).data


@st.composite
def streams(draw, providers=PROVIDERS):
    """A provider and its events: a word at a time as its server sends them, or any reply replayed."""
    provider, reply = draw(answers(providers))
    if draw(st.booleans()):
        return provider, tw.StreamTranslator(provider.format, provider.format).replay(reply)
    turn = script.step(draw(st.integers(1, 3))) if draw(st.booleans()) else script.answer(0)
    if turn.calls and draw(st.booleans()):
        turn = script.Assistant(turn.id, turn.text, turn.calls, "Tides first — é😀.", script.noise(30))
    return provider, list(FORMATS[provider.format].stream(turn))


def as_sse(events, newline="\n", comment=""):
    frames = (f"{comment}data: {json.dumps(event, ensure_ascii=False)}\n\n" for event in events)
    return "".join(frames).replace("\n", newline).encode()


def golden_inputs(kind):
    """The golden files' sources and inputs, which hold shapes that the generated conversations lack."""
    paths = sorted((Path(__file__).parents[1] / "golden" / f"{kind}s").rglob("*.json"))
    cases = [json.loads(path.read_bytes()) for path in paths]
    key = "items" if kind == "stream" else "body"
    found = [(Target(case["source"], None), case["input"][key]) for case in cases if key in case["input"]]
    return st.integers(0, len(found) - 1).map(found.__getitem__)
