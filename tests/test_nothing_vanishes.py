"""Content that has no obvious place in the target still arrives."""

import pydantic
import pytest

import turnwire as tw
from turnwire import Function, Media, Message, Request, ToolCall, ToolResult

from .routes import CLAUDE, reply_of

ASK = {"role": "user", "content": "Tide?"}
MODELS = {"anthropic": CLAUDE, "bedrock": f"us.anthropic.{CLAUDE}", "gemini": "gemini-3-pro", "openai-chat": "gpt-5"}
MODELS |= {"openai-responses": "gpt-6"}


def answered(result, target):
    history = [Message.user("Tide?"), Message("assistant", [ToolCall("c", "tide", {})]), Message("tool", [result])]
    return tw.encode_request(Request(history, tools=[Function("tide")]), target, model=MODELS.get(target))


@pytest.mark.parametrize("target", ["gemini", "bedrock", "anthropic"])
@pytest.mark.parametrize("value", [{"error": 0.02}, {"error": "none"}, {"output": 4}, {"output": {"error": "none"}}])
def test_a_key_named_error_or_output_is_only_data(target, value):
    result = ToolResult.of("c", value)
    [read] = tw.decode_request(answered(result, target).data, target).messages[-1].results
    assert (read.is_error, read.output_json) == (False, result.output_json)


@pytest.mark.parametrize("value", ["", 0, 0.5, {}])
def test_a_failure_stays_one_for_gemini_whatever_it_says(value):
    sent = answered(ToolResult.of("c", value, is_error=True), "gemini")
    assert tw.decode_request(sent.data, "gemini").messages[-1].results[0].is_error


@pytest.mark.parametrize("response", [{"output": {"height": 4}}, {"output": 4}, {"error": None}, {"error": "Fog."}])
def test_a_gemini_clients_result_is_not_wrapped_again(response):
    contents = [{"role": "user", "parts": [{"functionResponse": {"name": "tide", "response": response}}]}]
    assert tw.translate_messages(contents, "gemini", "gemini", model="gemini-2.5-pro").data == contents


class Tide(pydantic.BaseModel):
    port: str
    chart: pydantic.AnyUrl = pydantic.AnyUrl("https://example.com/")


def test_a_pydantic_value_keeps_its_defaults_at_any_depth():
    output = ToolResult.of("c", {"tides": [Tide(port="Cork")]}).output
    assert output == '{"tides":[{"port":"Cork","chart":"https://example.com/"}]}'


def test_a_denial_needs_no_reason():
    assert (
        b'"The call was denied."'
        in answered(ToolResult.of("c", None, output_type="execution-denied"), "anthropic").json
    )


@pytest.mark.parametrize("field", ["provider_options", "output_provider_options"])
@pytest.mark.parametrize("target", ["bedrock", "anthropic", "openai-responses"])
@pytest.mark.parametrize(
    "options",
    [
        {"bedrock": {"cachePoint": {"type": "default"}}},
        {"amazonBedrock": {"cachePoint": {"type": "default"}}},
        {"openai": {"promptCacheBreakpoint": {"mode": "explicit"}}},
        {"anthropic": {"cacheControl": {"type": "ephemeral"}}},
    ],
)
def test_an_option_of_the_ai_sdk_is_a_cache_mark(field, target, options):
    sent = answered(ToolResult.of("c", "06:12", **{field: options}), target)
    marked = answered(ToolResult("c", "06:12", cache=tw.CacheMark()), target)
    assert (sent.data, sent.losses) == (marked.data, [])
    assert sent.data != answered(ToolResult("c", "06:12"), target).data


def test_the_ai_sdks_own_messages_hold_openais_cache_mark():
    part = {"type": "text", "text": "?", "providerOptions": {"openai": {"promptCacheBreakpoint": {"mode": "explicit"}}}}
    sent = tw.translate_messages([{"role": "user", "content": [part]}], "ai-sdk", "anthropic", model=CLAUDE)
    assert (sent.data[0]["content"][0]["cache_control"], sent.losses) == ({"type": "ephemeral"}, [])


@pytest.mark.parametrize("field", ["provider_metadata", "provider_options"])
def test_a_thought_signature_on_a_result_goes_home_on_its_call(field):
    result = ToolResult.of("c", "06:12", **{field: {"google": {"thoughtSignature": "U0lHTg=="}}})
    assert answered(result, "gemini").data["contents"][1]["parts"][0]["thoughtSignature"] == "U0lHTg=="
    elsewhere = answered(result, "anthropic")
    assert b"U0lHTg" not in elsewhere.json
    assert [loss.code for loss in elsewhere.losses] == ["signature_dropped"]


@pytest.mark.parametrize("target", MODELS)
@pytest.mark.parametrize("field", ["url", "data"])
def test_a_data_url_is_an_image_in_either_field(target, field):
    image = Media("image/*", **{field: "data:image/png;base64,iVBORw0KGgo="})
    assert (
        answered(ToolResult("c", [image]), target).data
        == answered(ToolResult("c", [Media("image/png", "iVBORw0KGgo=")]), target).data
    )


def test_a_turn_of_only_a_spoken_answer_stays_or_is_reported():
    body = {"messages": [ASK, {"role": "assistant", "content": None, "audio": {"id": "audio_1"}}, ASK]}
    assert (
        tw.translate_request(body, "openai-chat", "openai-chat", model="gpt-audio").data["messages"] == body["messages"]
    )
    away = tw.translate_request(body, "openai-chat", "anthropic", model=CLAUDE)
    assert [(loss.path, loss.severity) for loss in away.losses] == [("/messages/1/audio/id", "content")]


SIGNED_ONLY = [
    ("anthropic", {"role": "assistant", "content": [{"type": "thinking", "thinking": "", "signature": "U0lHTg=="}]}),
    ("anthropic", {"role": "assistant", "content": [{"type": "redacted_thinking", "data": "U0lHTg=="}]}),
    ("gemini", {"role": "model", "parts": [{"thoughtSignature": "U0lHTg=="}]}),
    ("gemini", {"role": "model", "parts": [{"thought": True, "thoughtSignature": "U0lHTg=="}]}),
    ("openai-responses", {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "U0lHTg=="}),
    ("openai-chat", {"role": "assistant", "extra_content": {"google": {"thought_signature": "U0lHTg=="}}}),
]


@pytest.mark.parametrize("target", [*MODELS, "ai-sdk", "bamboo"])
@pytest.mark.parametrize(("source", "turn"), SIGNED_ONLY)
def test_a_turn_of_only_a_signature_stays_or_is_reported(source, turn, target):
    ask = {"role": "user", "parts": [{"text": "Tide?"}]} if source == "gemini" else ASK
    sent = tw.translate_messages(
        [ask, turn, ask], source, target, model=MODELS.get(target), source_model=MODELS[source]
    )
    assert b"U0lHTg==" in tw.translate_messages(
        sent.data, target, "turnwire", source_model=MODELS.get(target)
    ).json or any(loss.path.startswith("/1") for loss in sent.losses)


THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "In short."}]}
THOUGHT["content"] = [{"type": "reasoning_text", "text": "At length."}]


@pytest.mark.parametrize("deltas", [{}, {"reasoning_summary_text": "In short."}, {"reasoning_text": "At length."}])
def test_thoughts_beside_a_summary_arrive(deltas):
    body = {"id": "r", "status": "completed", "output": [THOUGHT]}
    events = [{"type": f"response.{kind}.delta", "output_index": 0, "delta": text} for kind, text in deltas.items()]
    events += [{"type": "response.output_item.done", "output_index": 0, "item": THOUGHT}]
    events += [{"type": "response.completed", "response": body}]
    for reply in (tw.decode_response(body, "openai-responses"), tw.fold_stream(events, "openai-responses")):
        assert sorted(reply.message.reasoning.split("\n\n")) == ["At length.", "In short."]
    renamed = tw.translate_response(body, "openai-responses", "openai-responses", model="other")
    assert renamed.data["output"] == [THOUGHT]


@pytest.mark.parametrize("streamed", [False, True])
def test_a_client_of_functions_gets_one_function_call(streamed):
    body = {"messages": [ASK], "functions": [{"name": "sea.tide"}]}
    sent = tw.translate_request(body, "openai-chat", "anthropic", model=CLAUDE)
    assert sent.data["tool_choice"] == {"type": "auto", "disable_parallel_tool_use": True}
    reply = reply_of(*(ToolCall(port, sent.data["tools"][0]["name"], {"port": port}) for port in ("Cork", "Brest")))
    if streamed:
        result = tw.StreamTranslator("anthropic", "openai-chat", context=sent.context)
        choices = [event["choices"][0] for event in result.replay(reply)]
    else:
        result = tw.translate_response(reply, "anthropic", "openai-chat", context=sent.context)
        choices = result.data["choices"]
    pieces = [choice.get("message", choice.get("delta")) for choice in choices]
    calls = [piece["function_call"] for piece in pieces if "function_call" in piece]
    assert (calls[0]["name"], "".join(call["arguments"] for call in calls)) == ("sea.tide", '{"port":"Cork"}')
    assert choices[-1]["finish_reason"] == "function_call"
    assert not any("tool_calls" in piece for piece in pieces)
    assert [loss.code for loss in result.losses] == ["part_dropped"]


@pytest.mark.parametrize(
    ("format", "settings"),
    [
        ("openai-chat", {"top_k": 5}),
        ("mistral", {"user": "mara"}),
        ("openai-chat", {"user": "a", "safety_identifier": "b"}),
    ],
)
def test_a_setting_that_the_formats_owner_lacks_still_goes_home(format, settings):
    body = {"model": "m", "messages": [ASK], **settings}
    assert tw.encode_request(tw.decode_request(body, format), format).data == body


def test_a_citation_keeps_its_title_for_gemini():
    text = tw.Text("At noon.", citations=[tw.Citation("https://example.com", "Tide tables")])
    reply = tw.Response([tw.Choice(Message("assistant", [text]), tw.Finish("stop"))])
    whole = tw.decode_response(tw.encode_response(reply, "gemini").data, "gemini")
    streamed = tw.fold_stream(tw.StreamTranslator("turnwire", "gemini").replay(reply), "gemini")
    assert [read.message.parts[0].citations[0].title for read in (whole, streamed)] == ["Tide tables"] * 2
