"""What holds for every conversation, healthy or damaged, at every target."""

import base64
import copy
import json

import turnwire as tw
from tests.support import resolve

from .conversations import SIGNATURE_MARKER, THOUGHT_MARKER, markers, requests
from .documents import ANSWER, QUESTION, bodies, for_all
from .targets import APIS, NEUTRAL, TARGETS, messages_of, validate


def translate(body, source, target):
    return tw.translate_request(body, source.format, target.format, model=target.model, source_model=source.model)


def translations(source, body, targets=TARGETS):
    """A conversation that damage has left with nothing to send is the only kind that may be refused."""
    for target in targets:
        try:
            result = translate(body, source, target)
        except tw.ProtocolError as error:
            assert "no message to send" in error.message
        else:
            yield target, result


@for_all(bodies())
def test_the_output_follows_its_schema(given_body):
    for target, result in translations(*given_body):
        assert json.loads(result.json) == result.data
        validate(result.data, target, "request")


@for_all(bodies())
def test_fitting_twice_equals_fitting_once(given_body):
    for target, once in translations(*given_body):
        twice = translate(once.data, target, target)
        assert twice.data == once.data, target
        assert [loss for loss in twice.losses if loss.severity != "info"] == [], target


@for_all(bodies())
def test_the_input_is_not_changed_even_by_changing_the_output(given_body):
    source, body = given_body
    before = copy.deepcopy(body)
    for _, result in translations(source, body):
        empty_out(result.data)
    assert body == before


def empty_out(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            empty_out(item)
        value.clear()


@for_all(bodies())
def test_every_text_call_and_result_arrives_or_is_reported(given_body):
    source, body = given_body
    for target, result in translations(source, body):
        arrived = dict(markers(result.data))
        for marker, path in markers(body):
            reported = any(loss.path and f"{path}/".startswith(f"{loss.path}/") for loss in result.losses)
            assert marker in arrived or reported, (target, path)


@for_all(bodies())
def test_every_loss_points_into_the_input(given_body):
    source, body = given_body
    for target, result in translations(source, body):
        for loss in result.losses:
            assert loss.path, (target, loss)
            resolve(body, loss.path)


@for_all(bodies())
def test_a_body_returns_equal_to_its_own_format_through_a_saved_neutral_form(given_body):
    source, body = given_body
    if source is not NEUTRAL:
        saved = tw.translate_request(body, source.format, "turnwire").json
        assert tw.translate_request(saved, "turnwire", source.format).data == body


@for_all(requests())
def test_a_signature_reaches_nobody_but_its_issuer(request):
    for target, result in translations(NEUTRAL, request, targets=APIS):
        for signature, _ in markers(request, SIGNATURE_MARKER):
            if not signature.startswith(f"SIGN{target.issuer}"):
                assert signature.encode() not in result.json, target
                assert base64.b64encode(signature.encode()) not in result.json, target


@for_all(requests())
def test_reasoning_never_becomes_visible(request):
    for target, result in translations(NEUTRAL, request):
        for message in tw.decode_request(result.json, target.format).messages:
            assert not THOUGHT_MARKER.search(message.content), target


@for_all(requests())
def test_a_loss_quotes_no_content_and_no_signature(request):
    for _, result in translations(NEUTRAL, request):
        words = [loss.message for loss in result.losses]
        assert [*markers(words), *markers(words, THOUGHT_MARKER), *markers(words, SIGNATURE_MARKER)] == []


@for_all(requests(), requests())
def test_appending_turns_leaves_the_completed_ones_as_they_were(request, later):
    # Cache marks are left out: a target takes only the last few, and no cache or signature covers them.
    request, later = json.loads(json.dumps([request, later]), object_hook=lambda node: without(node, "cache"))
    short = request | {"messages": [*request["messages"], ANSWER, QUESTION]}
    long = short | {"messages": [*short["messages"], ANSWER, *later["messages"]]}
    answers_late = not set(values_of(request, "id")).isdisjoint(values_of(later, "tool_call_id"))
    for target in TARGETS:
        if answers_late and target.format == "openai-responses":  # it takes a result at any distance from its call
            continue
        before, after = (translate(body, NEUTRAL, target).data for body in (short, long))
        assert messages_of(after)[: len(messages_of(before))] == messages_of(before), target
        for key in ("system", "systemInstruction", "instructions"):
            assert after.get(key) == before.get(key), target


def values_of(request, key):
    return [part[key] for message in request["messages"] for part in message["parts"] if key in part]


def without(node, key):
    return {name: value for name, value in node.items() if name != key}
