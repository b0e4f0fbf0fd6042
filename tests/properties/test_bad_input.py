"""Whatever comes in, a result that is valid JSON or a TurnwireError comes out."""

import json
from contextlib import suppress

import pytest
from hypothesis import reject
from hypothesis import strategies as st

import turnwire as tw
from tests.support import resolve
from turnwire.codec.framing import FRAMINGS

from .conversations import SIGNATURE_MARKER, markers
from .documents import answers, as_sse, bodies, for_all, golden_inputs, streams
from .mutations import NOT_JSON, ODD_VALUES, mutated, places
from .targets import CLIENTS, NEUTRAL, PROVIDERS, SSE_CLIENTS, SSE_PROVIDERS, STORES, Target

TRANSLATE = {"request": tw.translate_request, "response": tw.translate_response}
TARGETS = {"request": [*CLIENTS, *STORES, NEUTRAL], "response": [*CLIENTS, NEUTRAL]}
MUTANTS_PER_DOCUMENT = 8  # generating a document takes much longer than trying a mutant of it

requests = bodies() | golden_inputs("request")
responses = answers() | golden_inputs("response")
documents = requests.map(lambda found: ("request", *found)) | responses.map(lambda found: ("response", *found))


def mutants(document, values=ODD_VALUES):
    return st.lists(mutated(document, values), min_size=MUTANTS_PER_DOCUMENT, max_size=MUTANTS_PER_DOCUMENT)


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text.decode(), parse_constant=refuse)


def survives(kind, source, body):
    """Send it everywhere, and return what was lost on the way."""
    losses = []
    for target in TARGETS[kind]:
        try:
            result = TRANSLATE[kind](body, source.format, target.format, model=target.model)
            assert strict_json(result.json) == result.data
            losses += result.losses
        except tw.ProtocolError as error:
            assert len(str(error)) < 500
            assert not SIGNATURE_MARKER.search(str(error))
    assert list(markers([loss.message for loss in losses], SIGNATURE_MARKER)) == []
    return losses


@for_all(documents, st.data())
def test_a_spoiled_document_is_translated_or_refused(document, data):
    kind, source, body = document
    for mutant in data.draw(mutants(body)):
        losses = survives(kind, source, mutant)
        assert survives(kind, source, json.dumps(mutant).encode()) == losses
        for loss in losses:
            resolve(mutant, loss.path)


@for_all(documents.filter(lambda document: document[1] != NEUTRAL), st.data())
def test_whatever_decodes_returns_equal_to_its_own_format(document, data):
    kind, source, body = document
    for mutant in data.draw(mutants(body)):
        try:
            saved = TRANSLATE[kind](mutant, source.format, "turnwire").json
        except tw.ProtocolError:
            continue
        for given, form in ((mutant, source.format), (saved, "turnwire")):
            assert without_added_tags(TRANSLATE[kind](given, form, source.format).data, mutant) == mutant


def without_added_tags(output, given):
    """An object that can be of one type only is read without its required `type`, and is written with it."""
    if isinstance(output, dict) and isinstance(given, dict):
        kept = [key for key in output if key in given or key != "type"]
        return {key: without_added_tags(output[key], given.get(key)) for key in kept}
    if isinstance(output, list) and isinstance(given, list) and len(output) == len(given):
        return list(map(without_added_tags, output, given))
    return output


@pytest.mark.parametrize(
    "kind, source, body",
    [
        ("response", "anthropic", {"type": "message"}),
        ("response", "anthropic", {"type": "new"}),
        (
            "request",
            "openai-chat",
            {"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": "x"}]}]},
        ),
        ("request", "openai-responses", {"input": [{}]}),
        ("request", "openai-responses", {"input": [{"role": "user", "content": "Hi", "text": {1: 2, (3, 4): 5}}]}),
        (
            "request",
            "openai-responses",
            {"input": [{"role": "assistant", "content": [{"type": "input_file", "file_id": "f"}]}]},
        ),
        (
            "request",
            "turnwire",
            {
                "messages": [{"parts": [{"type": "text", "text": "Hi"}]}],
                "provider_options": {"bedrock": {"$spelling": [{"at": "/system"}]}},
            },
        ),
    ],
)
def test_rare_shapes_that_longer_runs_found(kind, source, body):
    survives(kind, Target(source, None), body)


@for_all(documents, st.data())
def test_values_that_json_cannot_hold_are_repaired_or_refused(document, data):
    kind, source, body = document
    for mutant in data.draw(mutants(body, NOT_JSON)):
        survives(kind, source, mutant)


@for_all(documents, st.data())
def test_spoiled_bytes_are_translated_or_refused(document, data):
    kind, source, body = document
    raw = json.dumps(body).encode()
    at, length = data.draw(st.integers(0, len(raw))), data.draw(st.sampled_from([0, 1, len(raw)]))
    filling = data.draw(st.sampled_from([b"\\ud83d", b"\xff", b"NaN", b"1e999", b'"', b"\0"]) | st.binary(max_size=3))
    survives(kind, source, raw[:at] + filling + raw[at + length :])


_odd = st.sampled_from(ODD_VALUES)
_keys = st.sampled_from(["messages", "content", "parts", "type", "role", "system", "tools", "usage", "$outer"])
_hints = st.fixed_dictionaries(
    {"at": _keys.map("/{}".format) | st.sampled_from(["", "/0", "/content/0/text"])},
    optional={"key": _keys, "value": _odd, "was": st.integers(0, 9)},
)
_options = st.dictionaries(_keys, _odd, max_size=2) | st.fixed_dictionaries({"$spelling": st.lists(_hints) | _odd})


@for_all(documents, st.data())
def test_a_neutral_document_may_carry_any_provider_options(document, data):
    kind, source, body = document
    try:
        neutral = TRANSLATE[kind](body, source.format, "turnwire").data
    except tw.ProtocolError:  # a golden file that shows a refusal
        reject()
    members = [holder[key] for holder, key in places(neutral) if isinstance(holder, list)]
    for owner in [neutral, *(member for member in members if isinstance(member, dict))]:
        if "provider_options" in owner:
            owner["provider_options"] = data.draw(mutated(owner["provider_options"]))
        elif owner.keys() & {"messages", "choices", "parts", "text", "arguments", "output"} and data.draw(
            st.booleans()
        ):
            owner["provider_options"] = dict.fromkeys([t.format for t in TARGETS[kind]], data.draw(_options))
        survives(kind, NEUTRAL, neutral)


@for_all(st.sampled_from(PROVIDERS), st.sampled_from(CLIENTS), st.sampled_from([None, 200, 429, 599]), st.data())
def test_a_spoiled_error_is_translated_or_refused(source, target, status, data):
    body = tw.translate_error(b"Slow down", "openai-chat", source.format, status=429).data
    for mutant in data.draw(mutants(body)):
        try:
            result = tw.translate_error(mutant, source.format, target.format, status=status)
        except tw.ProtocolError:
            assert status in (None, 200)  # with a failed status, any body is an error
        else:
            assert strict_json(result.json) == result.data


def written_before_any_refusal(output):
    written = []
    with suppress(tw.ProtocolError):
        written.extend(output)
    return written


@for_all(streams() | golden_inputs("stream"), st.booleans(), st.data())
def test_a_spoiled_stream_is_translated_or_ends_in_an_error(stream, neutral, data):
    provider, events = stream
    source = "turnwire" if neutral else provider.format
    events = written_before_any_refusal(tw.StreamTranslator(provider.format, source).translate(events))
    for mutant in data.draw(mutants(events, ODD_VALUES + NOT_JSON)):
        for client in [*PROVIDERS, NEUTRAL]:
            output = written_before_any_refusal(tw.StreamTranslator(source, client.format).translate(mutant))
            assert strict_json(json.dumps(output, ensure_ascii=False).encode()) == output
        with suppress(tw.ProtocolError):
            tw.fold_stream(mutant, source)


_debris = st.sampled_from(
    [b"\n", b"\r", b"\n\n", b"data:", b"\nevent: error\n", b"\n\ndata: [DONE]\n\n", b"\xff", b"\0"]
)


@for_all(streams(SSE_PROVIDERS), st.sampled_from(SSE_CLIENTS), st.lists(_debris | st.binary(), min_size=1), st.data())
def test_spoiled_sse_comes_out_as_sound_sse(stream, client, debris, data):
    provider, events = stream
    raw = as_sse(events)
    at = data.draw(st.integers(0, len(raw)))
    chunks = tw.StreamTranslator(provider.format, client.format).translate_sse([raw[:at], *debris, raw[at:]])
    *frames, rest = b"".join(written_before_any_refusal(chunks)).split(b"\n\n")
    assert frames
    assert not rest
    for frame in set(frames) - {FRAMINGS["sse"].comment.strip()}:  # debris that is a comment passes as our own
        *names, payload = frame.splitlines()
        assert all(name.startswith(b"event: ") for name in names)
        assert payload == b"data: [DONE]" or isinstance(strict_json(payload.removeprefix(b"data: ")), dict)
