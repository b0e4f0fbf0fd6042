"""What only one format has reaches the others as plain functions, calls and messages."""

import pytest

import turnwire as tw

from .samples import MODELS

CLAUDE, RESPONSES = MODELS["anthropic"], "openai-responses"
ASK = {"role": "user", "content": "Tide?"}
QUERY = {"type": "object", "properties": {"query": {"type": "string"}}}
TIDES = {"type": "function", "name": "tides", "parameters": QUERY}
HARBOUR = {"type": "namespace", "name": "harbour", "description": "", "tools": [TIDES | {"defer_loading": True}]}
FINDER = {"type": "tool_search", "execution": "client", "description": "Find tools.", "parameters": QUERY}
OTHERS = [(name, MODELS[name]) for name in ("anthropic", "gemini", "bedrock", "openai-chat")] + [(RESPONSES, "qwen3")]


def sent(body, source, target, model, stored=False):
    """The request as the target reads it, and the result."""
    if stored:
        body, source = tw.translate_request(body, source, "turnwire").json, "turnwire"
    result = tw.translate_request(body, source, target, model=model)
    return tw.decode_request(result.json, target), result


def claude(*turns, **fields):
    return {"model": CLAUDE, "max_tokens": 99, "messages": [ASK, *turns], **fields}


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(("target", "model"), OTHERS)
def test_tools_in_the_input_and_found_tools_are_declared_once(target, model, stored):
    search = {"call_id": "c1", "execution": "client"}
    items = [
        {"type": "additional_tools", "role": "developer", "tools": [FINDER, TIDES]},
        ASK,
        {"type": "tool_search_call", "arguments": {"query": "tide"}, **search},
        {"type": "tool_search_output", "tools": [HARBOUR, TIDES], **search},
    ]
    request, result = sent({"input": items}, RESPONSES, target, model, stored)
    assert [tool.name for tool in request.tools] == ["tool_search", "tides", "harbour__tides"]
    assert [message.role for message in request.messages] == ["user", "assistant", "tool"]
    assert request.messages[1].tool_calls[0].name == "tool_search"
    assert "harbour__tides" in request.messages[2].results[0].output
    assert {loss.code for loss in result.losses if loss.severity != "info"} <= {"signature_placeholder"}


def test_a_model_that_knows_those_items_gets_them_as_they_are():
    body = {"input": [{"type": "additional_tools", "role": "developer", "tools": [HARBOUR]}, ASK], "tools": [FINDER]}
    assert tw.translate_request(body, RESPONSES, RESPONSES, model="gpt-5.5").data == body | {"model": "gpt-5.5"}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    ("tool", "field", "arguments"),
    [
        (FINDER, "arguments", {"query": "tide"}),
        ({"type": "apply_patch"}, "operation", {"type": "delete_file", "path": "log.txt"}),
        ({"type": "shell"}, "action", {"commands": ["ls"], "timeout_ms": 5, "max_output_length": None}),
    ],
)
def test_a_built_in_tools_call_comes_back_as_its_own_item(tool, field, arguments, streamed):
    name = tool["type"]
    context = tw.translate_request({"input": [ASK], "tools": [tool]}, RESPONSES, "gemini", model="gemini-3-pro").context
    call = {"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "U2VhbA=="}
    answer = {"candidates": [{"content": {"role": "model", "parts": [call]}, "finishReason": "STOP"}]}
    if streamed:
        events = tw.StreamTranslator("gemini", RESPONSES, context=context).translate([answer])
        items = [event["item"] for event in events if event["type"] == "response.output_item.done"]
    else:
        items = tw.translate_response(answer, "gemini", RESPONSES, context=context).data["output"]
    assert (items[-1]["type"], items[-1][field]) == (f"{name}_call", arguments)

    kind = "tool_search_output" if tool is FINDER else f"{name}_call_output"
    output = {"type": kind, "call_id": items[-1]["call_id"], "execution": "client", "output": "done"}
    body = {"input": [ASK, *items, output], "tools": [tool]}
    [part] = tw.translate_request(body, RESPONSES, "gemini", model="gemini-3-pro").data["contents"][1]["parts"]
    assert (part["functionCall"]["args"], part["thoughtSignature"]) == (arguments, "U2VhbA==")


def agent_message(secret):
    content = [{"type": "input_text", "text": "Task: "}, {"type": "encrypted_content", "encrypted_content": secret}]
    return {"input": [{"type": "agent_message", "author": "/pilot", "recipient": "/crew", "content": content}]}


@pytest.mark.parametrize(("target", "model"), OTHERS)
def test_an_agents_message_is_the_users(target, model):
    [message] = sent(agent_message("count the boats"), RESPONSES, target, model)[0].messages
    assert message.role == "user" and "/pilot" in message.content and "count the boats" in message.content


@pytest.mark.parametrize(("target", "model"), OTHERS)
@pytest.mark.parametrize("body", [agent_message("gAAAAABsealed"), {"input": [{"type": "compaction_trigger"}]}])
def test_what_only_openai_can_do_is_refused_elsewhere(body, target, model):
    with pytest.raises(tw.ProtocolError) as refusal:
        tw.translate_request(body, RESPONSES, target, model=model)
    assert refusal.value.path == "/input/0"
    assert tw.translate_request(body, RESPONSES, RESPONSES, model="gpt-5.5").data["input"] == body["input"]


@pytest.mark.parametrize(("target", "model"), [("gemini", "gemini-3-pro"), ("anthropic", "glm-5")])
def test_a_request_to_compact_is_no_ordinary_turn(target, model):
    with pytest.raises(tw.ProtocolError, match="compaction"):
        tw.translate_request(claude(compaction={"type": "summarize"}), "anthropic", target, model=model)


def test_a_grammar_is_native_or_described():
    grammar = {"syntax": "regex", "definition": "[0-9]+ m"}
    body = {"input": "Tide?", "tools": [{"type": "custom", "name": "log", "format": {"type": "grammar", **grammar}}]}
    chat = tw.translate_request(body, RESPONSES, "openai-chat", model="gpt-5", strict=True).data
    assert chat["tools"][0]["custom"]["format"] == {"type": "grammar", "grammar": grammar}
    assert tw.translate_request(chat, "openai-chat", RESPONSES, strict=True).data["tools"] == body["tools"]
    assert sent(body, RESPONSES, "anthropic", CLAUDE)[0].tools[0].description.endswith("regex grammar:\n[0-9]+ m")


@pytest.mark.parametrize(("target", "model"), [(RESPONSES, "gpt-5"), ("anthropic", "glm-5"), *OTHERS[1:4]])
def test_a_reference_names_its_tool_and_a_withdrawn_tool_is_not_offered(target, model):
    tools = [{"name": name, "input_schema": QUERY, "defer_loading": name != "find"} for name in ("find", "tides", "rm")]
    found = {"type": "tool_result", "tool_use_id": "c1", "content": [{"type": "tool_reference", "tool_name": "tides"}]}
    changes = [
        {"type": "tool_removal", "tool": {"type": "tool_reference", "name": "rm"}},
        {"type": "tool_addition", "tool": {"type": "tool_definition", "definition": tools[0] | {"name": "winds"}}},
    ]
    body = claude(
        {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "find", "input": {}}]},
        {"role": "user", "content": [found]},
        {"role": "system", "content": changes},
        tools=tools,
    )
    request, result = sent(body, "anthropic", target, model)
    assert [tool.name for tool in request.tools] == ["find", "tides", "winds"]
    assert b"The tool tides can now be called" in result.json and b"defer_loading" not in result.json


def test_claudes_tools_go_to_bedrock_as_they_are_and_to_others_as_functions():
    tools = [{"type": "bash_20250124", "name": "bash"}, {"type": "computer_20250124", "name": "computer"}]
    data = tw.translate_request(claude(tools=tools), "anthropic", "bedrock", model=MODELS["bedrock"], strict=True).data
    assert data["additionalModelRequestFields"] == {"tools": tools, "anthropic_beta": ["computer-use-2025-01-24"]}
    assert "toolConfig" not in data
    [bash] = sent(claude(tools=tools), "anthropic", "bedrock", "amazon.nova-pro-v1:0")[0].tools
    assert (bash.name, bash.parameters["properties"]["command"]) == ("bash", {"type": "string"})


@pytest.mark.parametrize("joined", [False, True])
def test_the_billing_line_goes_to_anthropic_alone(joined):
    texts = ["x-anthropic-billing-header: cch=1f2e;", "Be brief."]
    body = claude(system="\n".join(texts) if joined else [{"type": "text", "text": text} for text in texts])
    assert sent(body, "anthropic", "anthropic", CLAUDE)[1].data == body
    for target, model in [*OTHERS[1:], ("anthropic", "glm-5")]:
        request, result = sent(body, "anthropic", target, model)
        assert request.messages[0].content == "Be brief."
        assert [loss.severity for loss in result.losses] == ["info"]


def test_a_namespaces_description_reaches_the_model():
    body = {"input": [ASK], "tools": [HARBOUR | {"description": "Live data from Brest."}]}
    request, result = sent(body, RESPONSES, "anthropic", CLAUDE)
    assert request.tools[0].description.endswith("Live data from Brest.")
    assert {loss.severity for loss in result.losses} == {"info"}


def test_the_last_effort_that_a_message_sets_is_the_requests():
    change = {"role": "system", "content": "Go on.", "output_config": {"effort": "low"}}
    body = claude(change, output_config={"effort": "high"})
    assert tw.translate_request(body, "anthropic", RESPONSES, model="gpt-5", strict=True).data["reasoning"] == {
        "effort": "low"
    }


def test_an_agents_bookkeeping_is_no_loss_that_matters():
    marked = [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}]
    keep = {"edits": [{"type": "clear_thinking_20251015", "keep": "all"}]}
    tools = [{"name": "tides", "input_schema": QUERY, "defer_loading": True}]
    body = claude(system=marked, tools=tools, context_management=keep, metadata={"user_id": "u" * 150})
    assert {loss.severity for loss in sent(body, "anthropic", RESPONSES, "gpt-5")[1].losses} == {"info"}
    body = {"input": [ASK], "client_metadata": {"turn_id": "7"}, "reasoning": {"context": "all_turns"}}
    assert {loss.severity for loss in sent(body, RESPONSES, "anthropic", CLAUDE)[1].losses} == {"info"}


def test_a_bare_list_reports_the_tools_that_it_declared():
    result = tw.translate_messages([{"type": "additional_tools", "tools": [TIDES]}, ASK], RESPONSES, "openai-chat")
    assert (result.data, [(loss.path, loss.code) for loss in result.losses]) == ([ASK], [("/0", "tool_dropped")])
