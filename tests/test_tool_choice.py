"""A restriction on tools is never widened."""

import pytest

import turnwire as tw
from turnwire import Function, Message, Opaque, Request, ToolCall, ToolChoice

from .routes import CLAUDE

ASK = Message.user("Tide?")
OBJECT = {"type": "object", "properties": {}}
SINK, TIDE = ({"type": "function", "name": name, "parameters": OBJECT, "strict": False} for name in ("sink", "tide"))
CHARTS = {"type": "file_search", "vector_store_ids": ["charts"]}
SERVERS = [{"type": "mcp", "server_label": label, "server_url": "https://example.com"} for label in ("a", "b")]
SPACES = [{"type": "namespace", "name": name, "description": "", "tools": [SINK]} for name in ("live", "trial")]
MODELS = {"anthropic": CLAUDE, "gemini": "gemini-2.5-pro", "bedrock": f"us.anthropic.{CLAUDE}", "openai-chat": "gpt-5"}


def callable_tools(result):
    request = tw.decode_request(result.data, result.target)
    choice = request.tool_choice or ToolChoice("auto")
    names = [getattr(tool, "name", "hosted") for tool in request.tools or ()]
    return [] if choice.mode == "none" else list(choice.names or names)


def send(tools, choice, target, model=None):
    body = {"input": "Tide?", "tools": tools, "tool_choice": choice}
    return tw.translate_request(body, "openai-responses", target, model=model or MODELS[target])


def allowed(*tools, mode="auto"):
    return {"type": "allowed_tools", "mode": mode, "tools": list(tools)}


@pytest.mark.parametrize("target", MODELS)
@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"type": "file_search"}, []),
        ({"type": "function", "name": "gone"}, []),
        ({"type": "mcp", "server_label": "a", "name": "sink"}, []),
        (allowed(), []),
        (allowed({"type": "file_search"}, mode="required"), []),
        (allowed({"type": "file_search"}, {"type": "function", "name": "tide"}), ["tide"]),
        ({"type": "function", "name": "sink", "namespace": "trial"}, ["trial__sink"]),
        (allowed({"type": "namespace", "name": "trial"}), ["trial__sink"]),
        ({"type": "function", "name": "sink"}, ["sink"]),
    ],
)
def test_only_what_was_allowed_can_be_called(target, choice, expected):
    assert callable_tools(send([CHARTS, *SERVERS, SINK, TIDE, *SPACES], choice, target)) == expected


@pytest.mark.parametrize(
    "choice",
    [
        {"type": "file_search"},
        allowed({"type": "file_search"}, mode="required"),
        {"type": "mcp", "server_label": "b", "name": "depth"},
        allowed({"type": "function", "name": "tide"}, {"type": "mcp", "server_label": "a"}),
        allowed({"type": "function", "name": "sink", "namespace": "trial"}),
    ],
)
def test_a_choice_of_openais_own_tools_stays_at_openai(choice):
    sent = send([CHARTS, *SERVERS, SINK, TIDE, *SPACES], choice, "openai-responses", "gpt-5")
    assert (sent.data["tool_choice"], len(sent.data["tools"]), sent.losses) == (choice, 7, [])


@pytest.mark.parametrize(
    ("target", "hosted"),
    [("anthropic", {"type": "web_fetch_20250910", "name": "web_fetch"}), ("gemini", {"urlContext": {}})],
)
@pytest.mark.parametrize("choice", [ToolChoice("auto", ["tide"]), ToolChoice("none")])
def test_a_hosted_tool_is_held_back_too(target, hosted, choice):
    request = Request([ASK], tools=[Opaque(target, hosted), Function("tide")], tool_choice=choice)
    sent = tw.encode_request(request, target, model=MODELS[target])
    assert callable_tools(sent) == (choice.names or [])
    assert b"urlContext" not in sent.json


def test_a_function_is_not_taken_for_the_hosted_tool_of_its_name():
    function = {"type": "function", "name": "file_search"}
    assert send([CHARTS, TIDE | function], function, "openai-responses", "gpt-5").data["tool_choice"] == function


def test_geminis_own_choice_says_nothing_of_its_hosted_tools():
    tools = [{"urlContext": {}}, {"functionDeclarations": [{"name": "tide"}]}]
    body = {"contents": [{"parts": [{"text": "?"}]}], "tools": tools}
    body["toolConfig"] = {"functionCallingConfig": {"mode": "NONE"}}
    assert tw.translate_request(body, "gemini", "gemini", model="gemini-3-pro").data["tools"] == tools


def test_a_tool_that_cannot_be_forced_is_still_the_only_one():
    request = Request([ASK], tools=[Function("sink"), Function("tide")], tool_choice=ToolChoice("required", ["tide"]))
    never = [tw.Profile(match="claude", rules={"forced_tool": "never"})]
    sent = tw.encode_request(request, "anthropic", model=CLAUDE, profiles=never)
    assert (sent.data["tool_choice"], callable_tools(sent)) == ({"type": "auto"}, ["tide"])


@pytest.mark.parametrize("settings", [{}, {"tools": [Function("sink")], "tool_choice": ToolChoice("none")}])
def test_a_target_that_must_be_offered_something_gets_no_tool_of_the_clients(settings):
    history = [ASK, Message("assistant", [ToolCall("c", "sink", {})]), Message.tool_result("c", "ok")]
    sent = tw.encode_request(Request(history, **settings), "bedrock", model=MODELS["bedrock"])
    assert callable_tools(sent) == ["no_tools_available"]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [({"type": "tool", "name": "tide"}, ["tide"]), ({"type": "none"}, []), ({"type": "auto"}, ["sink", "tide"])],
)
def test_a_choice_in_another_formats_spelling_is_understood(choice, expected):
    tools = [{"type": "function", "function": {"name": name}} for name in ("sink", "tide")]
    body = {"messages": [{"role": "user", "content": "?"}], "tools": tools, "tool_choice": choice}
    assert callable_tools(tw.translate_request(body, "openai-chat", "anthropic", model=CLAUDE)) == expected


def test_a_choice_is_read_in_any_case():
    assert callable_tools(send([SINK], "None", "anthropic")) == []


def test_an_unknown_kind_of_choice_allows_no_call():
    config = {"tools": [{"toolSpec": {"name": "sink", "inputSchema": {"json": OBJECT}}}], "toolChoice": {"never": {}}}
    body = {"messages": [{"role": "user", "content": [{"text": "Tide?"}]}], "toolConfig": config}
    assert callable_tools(tw.translate_request(body, "bedrock", "anthropic", model=CLAUDE)) == []
    assert tw.translate_request(body, "bedrock", "bedrock").data == body


@pytest.mark.parametrize(
    ("source", "fields", "path"),
    [
        ("openai-responses", {"input": "Tide?", "tools": [TIDE], "tool_choice": "never"}, "/tool_choice"),
        (
            "gemini",
            {
                "contents": [{"parts": [{"text": "Tide?"}]}],
                "tools": [{"functionDeclarations": [{"name": "tide"}]}],
                "toolConfig": {"functionCallingConfig": {"mode": "NEVER"}},
            },
            "/toolConfig/functionCallingConfig/mode",
        ),
    ],
)
def test_a_choice_that_cannot_be_read_is_refused_and_not_lifted(source, fields, path):
    with pytest.raises(tw.ProtocolError, match="may forbid calls") as refusal:
        tw.translate_request(fields, source, "anthropic", model=CLAUDE)
    assert refusal.value.path == path
    assert tw.translate_request(fields, source, source).data == fields


def test_a_loss_on_a_namespace_points_to_it_after_its_tools_were_renamed():
    body = {"input": "Tide?", "tools": [SPACES[0] | {"unheard_of": 1}]}
    losses = tw.translate_request(body, "openai-responses", "anthropic", model=CLAUDE).losses
    assert [loss.path for loss in losses if loss.code == "unsupported"] == ["/tools/0/unheard_of"]
