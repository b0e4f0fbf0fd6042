"""What a request's `context` gives back to its reply, on every route."""

import pytest

import turnwire as tw
from turnwire import Function, Message, Request, ToolCall

from .routes import CLAUDE, ROUTES, reply_of

ASK = Message.user("Tide?")
SPACES = [Function("sql", freeform=True, namespace=space) for space in ("live", "trial")]


@pytest.mark.parametrize("route", ROUTES)
def test_a_renamed_tool_gets_its_name_back(route):
    sent = tw.encode_request(Request([ASK], tools=[Function("harbour.tide")]), "anthropic", model=CLAUDE)
    [call] = route(reply_of(ToolCall("c", sent.data["tools"][0]["name"], {"port": "Cork"})), sent.context)
    assert call == ("harbour.tide", None, {"port": "Cork"})


@pytest.mark.parametrize("route", ROUTES)
def test_a_wrapped_tool_gets_its_text_and_namespace_back(route):
    sent = tw.encode_request(Request([ASK], tools=SPACES), "anthropic", model=CLAUDE)
    calls = [ToolCall(f"c{n}", tool["name"], {"input": f"SELECT {n}"}) for n, tool in enumerate(sent.data["tools"])]
    assert route(reply_of(*calls), sent.context) == [("sql", "live", "SELECT 0"), ("sql", "trial", "SELECT 1")]


@pytest.mark.parametrize("space", ["live", "trial", "other"])
def test_a_call_keeps_the_namespace_that_the_model_named(space):
    sent = tw.encode_request(Request([ASK], tools=SPACES), "openai-responses", model="gpt-5")
    call = {"type": "custom_tool_call", "call_id": "c", "name": "sql", "namespace": space, "input": "VACUUM"}
    body = {"status": "completed", "output": [call]}
    assert tw.decode_response(body, "openai-responses", context=sent.context).message.tool_calls[0].namespace == space
    reply = tw.translate_response(body, "openai-responses", "openai-responses", context=sent.context)
    assert reply.data["output"][0]["namespace"] == space


@pytest.mark.parametrize(("name", "space", "seen"), [("sql", "gone", "gone__sql"), ("sql", None, "sql")])
def test_a_call_in_the_history_joins_no_other_namespace(name, space, seen):
    history = [ASK, Message("assistant", [ToolCall("c", name, {}, namespace=space)]), Message.tool_result("c", "ok")]
    sent = tw.encode_request(Request(history, tools=SPACES), "anthropic", model=CLAUDE)
    assert sent.data["messages"][1]["content"][0]["name"] == seen


def test_a_plain_name_does_not_pass_for_a_tool_in_a_namespace():
    history = [ASK, Message("assistant", [ToolCall("c", "live__sql", {})]), Message.tool_result("c", "ok")]
    sent = tw.encode_request(Request(history, tools=SPACES), "anthropic", model=CLAUDE).data
    assert sent["messages"][1]["content"][0]["name"] not in [tool["name"] for tool in sent["tools"]]


@pytest.mark.parametrize("target", ["openai-chat", "turnwire"])
def test_made_up_ids_differ_between_conversations_and_turns(target):
    content = {"role": "model", "parts": [{"functionCall": {"name": "tide", "args": {}}}]}
    body = {"candidates": [{"content": content, "finishReason": "STOP"}]}

    def ids(*history):
        context = tw.encode_request(Request(list(history)), "gemini", model="gemini-2.5-pro").context
        whole = tw.decode_response(tw.translate_response(body, "gemini", target, context=context).data, target)
        streamed = tw.fold_stream(tw.StreamTranslator("gemini", target, context=context).translate([body]), target)
        return [reply.message.tool_calls[0].id for reply in (whole, streamed)]

    found = [ids(ASK), ids(Message.user("Wind?")), ids(ASK, Message.assistant("Where?"), ASK)]
    assert all(len(set(of_route)) == 3 for of_route in zip(*found, strict=True))
    assert ids(ASK) == found[0]
