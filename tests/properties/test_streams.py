"""What holds for every stream."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnwire as tw

from .documents import as_sse, streams
from .targets import CLIENTS, SSE_CLIENTS, SSE_PROVIDERS, validate

FINISH_MARKS = (
    '"finish_reason": "',
    '"stop_reason": "',
    '"finishReason"',
    '"stopReason"',
    '"response.completed"',
    '"response.incomplete"',
)


def translator(provider, client):
    return tw.StreamTranslator(provider.format, client.format, model=provider.model)


def gist(response):
    """What a client takes from a reply, however it is cut into parts."""
    message, usage = response.message, response.usage
    calls = [
        (c.name, json.loads(c.arguments) if isinstance(c.arguments, str) else c.arguments)
        for c in message.tool_calls or ()
    ]
    counts = usage.input_tokens, usage.output_tokens, usage.cache_read_tokens or 0
    return message.content, "".join((message.reasoning or "").split()), calls, response.choices[0].finish.reason, counts


@given(streams(SSE_PROVIDERS), st.sampled_from(SSE_CLIENTS), st.sampled_from(["\n", "\r\n", "\r"]), st.data())
def test_however_the_bytes_are_framed_and_cut_the_output_is_the_same(stream, client, newline, data):
    provider, events = stream
    expected = b"".join(translator(provider, client).translate_sse([as_sse(events, "\n", ": keep-alive\n")]))
    raw = data.draw(st.sampled_from([b"", b"\xef\xbb\xbf"])) + as_sse(events, newline, ": keep-alive\n")
    places = data.draw(st.lists(st.integers(0, len(raw))).map(sorted) | st.just(range(len(raw))))
    chunks = [raw[start:end] for start, end in pairwise([0, *places, len(raw)])]
    assert b"".join(translator(provider, client).translate_sse(chunks)) == expected


@given(streams())
def test_folding_a_translated_stream_agrees_with_translating_the_folded_one(stream):
    provider, events = stream
    folded = tw.fold_stream(events, provider.format, model=provider.model)
    for client in CLIENTS:
        streamed = tw.fold_stream(translator(provider, client).translate(events), client.format)
        whole = tw.decode_response(tw.encode_response(folded, client.format).json, client.format)
        assert gist(streamed) == gist(whole), client


@given(streams(), st.sampled_from(CLIENTS))
def test_each_event_follows_its_schema(stream, client):
    provider, events = stream
    for event in translator(provider, client).translate(events):
        validate(event, client, "event")


@given(streams(), st.data())
def test_a_stream_cut_before_its_finish_never_ends_normally(stream, data):
    provider, events = stream
    finish = next(n for n, event in enumerate(events) if any(mark in json.dumps(event) for mark in FINISH_MARKS))
    cut = events[: data.draw(st.integers(0, finish))]
    for client in CLIENTS:
        translating = translator(provider, client)
        output = list(translating.translate(cut))
        assert translating.error is not None
        assert not any(mark in json.dumps(output) for mark in FINISH_MARKS), client
        with pytest.raises(tw.ProviderError):
            tw.fold_stream(output, client.format)
