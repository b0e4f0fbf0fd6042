"""What no schema knows returns to its own format and is reported elsewhere, and edits to the neutral form show."""

import copy

import pytest
from msgspec.structs import replace

import turnwire as tw

from .samples import CALLS, MODELS, PNG, answer, messages_key, question, reply, request, tool_loop
from .support import resolve

PROVIDERS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]
# These hold the user's own data, where any key is known.
DATA = ("input", "args", "arguments", "response")


def objects(value, path=""):
    """The pointer of each wire object in a body."""
    if isinstance(value, dict):
        yield path
        children = [(key, child) for key, child in value.items() if not (key in DATA and isinstance(child, dict))]
    else:
        children = enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield from objects(child, f"{path}/{key}")


def extended(body, path):
    body = copy.deepcopy(body)
    resolve(body, path)["x/new~"] = {"depth": [1, None]}
    return body


def assert_carried(kind, body, source, path):
    translate, other = getattr(tw, f"translate_{kind}"), "gemini" if source != "gemini" else "anthropic"
    home = translate(body, source=source, target=source)
    assert (home.data, home.losses) == (body, [])
    decoded = getattr(tw, f"decode_{kind}")(body, source=source)
    assert getattr(tw, f"encode_{kind}")(decoded, target=source).data == body
    saved = translate(body, source=source, target="turnwire").json
    assert translate(saved, source="turnwire", target=source).data == body

    away = translate(body, source=source, target=other, model=MODELS[other])
    assert path in [loss.path for loss in away.losses]
    assert b"x/new" not in away.json and b"sonar" not in away.json
    via_storage = translate(saved, source="turnwire", target=other, model=MODELS[other])
    assert len(via_storage.losses) == len(away.losses)


@pytest.mark.parametrize(("source", "path"), [(name, path) for name in CALLS for path in objects(tool_loop(name))])
def test_an_unknown_field_in_a_request(source, path):
    assert_carried("request", extended(tool_loop(source), path), source, f"{path}/x~1new~0")


@pytest.mark.parametrize("source", PROVIDERS)
@pytest.mark.parametrize("key", ["$type", "$$type", "$", "$spelling", "$outer", "$developer"])
def test_an_unknown_field_is_not_taken_for_a_hint(source, key):
    for holder in ("", f"/{messages_key(source)}/0"):
        body = tool_loop(source)
        resolve(body, holder)[key] = "Acme.Message"
        assert_carried("request", body, source, f"{holder}/{key}")
        assert resolve(tw.translate_request(body, source, source, model=MODELS[source]).data, holder)[key]


@pytest.mark.parametrize(("source", "path"), [(name, path) for name in PROVIDERS for path in objects(reply(name))])
def test_an_unknown_field_in_a_reply(source, path):
    assert_carried("response", extended(reply(source), path), source, f"{path}/x~1new~0")


@pytest.mark.parametrize(
    ("source", "key", "blocks"),
    [
        ("openai-chat", "content", [{"type": "text", "text": "Hi"}, {"type": "sonar", "ping": 3}]),
        ("openai-responses", "content", [{"type": "input_text", "text": "Hi"}, {"type": "sonar", "ping": 3}]),
        ("anthropic", "content", [{"type": "text", "text": "Hi"}, {"type": "sonar", "ping": 3}]),
        ("ai-sdk", "content", [{"type": "text", "text": "Hi"}, {"type": "sonar", "ping": 3}]),
        ("gemini", "parts", [{"text": "Hi"}, {"sonar": {"ping": 3}}]),
        ("bedrock", "content", [{"text": "Hi"}, {"sonar": {"ping": 3}}]),
    ],
)
def test_an_unknown_block(source, key, blocks):
    body = request(source, [{"role": "user", key: blocks}])
    assert_carried("request", body, source, f"/{messages_key(source)}/0/{key}/1")


IMAGE = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PNG}", "detail": "sonar"}}


@pytest.mark.parametrize(
    ("source", "fields", "path"),
    [
        ("openai-chat", {"reasoning_effort": "sonar"}, "/reasoning_effort"),
        ("openai-chat", {"messages": [{"role": "user", "content": [IMAGE]}]}, "/messages/0/content/0/image_url/detail"),
        ("openai-responses", {"reasoning": {"effort": "sonar"}}, "/reasoning/effort"),
        ("anthropic", {"output_config": {"effort": "sonar"}}, "/output_config/effort"),
        ("anthropic", {"thinking": {"type": "sonar"}}, "/thinking/type"),
        ("bedrock", {"outputConfig": {"effort": "sonar"}}, "/outputConfig/effort"),
        (
            "gemini",
            {"generationConfig": {"thinkingConfig": {"thinkingLevel": "sonar"}}},
            "/generationConfig/thinkingConfig/thinkingLevel",
        ),
    ],
)
def test_an_unknown_enum_value(source, fields, path):
    assert_carried("request", request(source) | fields, source, path)


@pytest.mark.parametrize("source", CALLS)
def test_edits_to_a_saved_request_show_beside_what_is_carried(source):
    body = extended(tool_loop(source), f"/{messages_key(source)}/0")
    saved = tw.translate_request(body, source=source, target="turnwire").json
    edited = saved.replace(b"Tide?", b"Moon?").replace(b"Cork", b"Vigo").replace(b"high", b"full")
    written = tw.translate_request(edited, source="turnwire", target=source).json
    assert all(new in written for new in (b"Moon?", b"Vigo", b"full", b"x/new~"))
    assert not any(old in written for old in (b"Tide?", b"Cork", b"high"))


@pytest.mark.parametrize("source", PROVIDERS)
def test_edits_to_a_reply_show(source):
    response = tw.decode_response(reply(source), source=source)
    choice = tw.Choice(tw.Message("assistant", [tw.Text("Hig")]), tw.Finish("length"))
    edited = replace(response, choices=[choice], usage=tw.Usage(70, 30))
    back = tw.decode_response(tw.encode_response(edited, target=source).json, source=source)
    assert (back.message.content, back.message.tool_calls, back.choices[0].finish.reason) == ("Hig", [], "length")
    assert (back.usage.input_tokens, back.usage.output_tokens) == (70, 30)


def test_an_edited_setting_keeps_its_spelling():
    decoded = tw.decode_request(request("openai-chat", max_tokens=50, stop="END", seed=7), source="openai-chat")
    edited = tw.encode_request(replace(decoded, max_output_tokens=60, stop=["A", "B"], seed=None), target="openai-chat")
    assert edited.data == request("openai-chat", max_tokens=60, stop=["A", "B"])


def test_what_is_carried_moves_with_its_message():
    first, second = {"role": "user", "content": "One."}, {"role": "developer", "content": "Two.", "pace": "slow"}
    decoded = tw.decode_request(request("openai-chat", [first, second]), source="openai-chat")
    swapped = replace(decoded, messages=decoded.messages[::-1])
    assert tw.encode_request(swapped, target="openai-chat").data["messages"] == [second, first]


def test_a_body_goes_home_unrepaired_unless_a_model_is_given():
    body = request("anthropic", [{"role": "user", "content": "Tide?"}, CALLS["anthropic"]])
    assert tw.translate_request(body, source="anthropic", target="anthropic").data == body
    repaired = tw.translate_request(body, source="anthropic", target="anthropic", model=body["model"])
    assert [loss.code for loss in repaired.losses] == ["result_added"]


@pytest.mark.parametrize("source", [*CALLS, "bamboo"])
def test_a_broken_history_goes_home_unrepaired(source):
    body = request(source, [question(source), answer(source)])
    assert tw.encode_request(tw.decode_request(body, source=source), target=source).data == body


@pytest.mark.parametrize("key", ["maxOutputTokens", "max_output_tokens"])
def test_gemini_takes_a_quoted_integer(key):
    body = {"contents": [{"parts": [{"text": "Hi"}]}], "generationConfig": {key: "100"}}
    assert tw.decode_request(body, "gemini").max_output_tokens == 100
    assert tw.translate_request(body, "gemini", "gemini").data == body
