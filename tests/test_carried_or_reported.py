"""Error flags, cache marks, thinking, `strict`, bounds and citations: carried where they can be, else reported."""

import pytest

import turnwire as tw

from .samples import CALLS, MODELS, QUESTION, reply, request
from .support import resolve

CLOSED = {"type": "object", "properties": {"m": {"type": "number"}}, "required": ["m"], "additionalProperties": False}
BOUNDED = CLOSED | {"properties": {"m": {"type": "number", "maximum": 12}}}
REPORTED = None


def check(translate, body, source, path, target, expected):
    """`expected` is a pointer into the output and its value there, or else there is a loss at `path`."""
    result = translate(body, source=source, target=target, model=MODELS.get(target))
    reported = path in [loss.path for loss in result.losses]
    assert reported is (expected is REPORTED), result.losses
    if expected:
        assert resolve(result.data, expected[0]) == expected[1]
    return result


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "anthropic": ("/messages/2/content/0/is_error", True),
        "gemini": ("/contents/2/parts/0/functionResponse/response", {"error": "offline"}),
        "bedrock": ("/messages/2/content/0/toolResult/status", "error"),
        "ai-sdk": ("/messages/2/content/0/output/type", "error-text"),
        "bamboo": ("/messages/2/tool_success", False),
        **dict.fromkeys(["openai-chat", "openai-responses", "deepseek", "openrouter", "pawan"], REPORTED),
    }.items(),
)
def test_the_error_flag(target, expected):
    failed = {"type": "tool_result", "tool_use_id": "c1", "content": "offline", "is_error": True}
    body = request("anthropic", [QUESTION, CALLS["anthropic"], {"role": "user", "content": [failed]}])
    result = check(tw.translate_request, body, "anthropic", "/messages/2/content/0", target, expected)
    assert (b"Error: offline" in result.json) is (expected is REPORTED)


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "bedrock": ("/messages/0/content/1", {"cachePoint": {"type": "default", "ttl": "1h"}}),
        "openrouter": ("/messages/0/content/0/cache_control", {"type": "ephemeral", "ttl": "1h"}),
        "ai-sdk": ("/messages/0/content/0/providerOptions/anthropic/cacheControl", {"type": "ephemeral", "ttl": "1h"}),
        **dict.fromkeys(["openai-chat", "openai-responses", "gemini", "mistral", "bamboo", "pawan"], REPORTED),
    }.items(),
)
def test_a_cache_mark(target, expected):
    marked = {"type": "text", "text": "Tide?", "cache_control": {"type": "ephemeral", "ttl": "1h"}}
    body = request("anthropic", [{"role": "user", "content": [marked]}])
    check(tw.translate_request, body, "anthropic", "/messages/0/content/0", target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "anthropic": ("/output_config/effort", "high"),
        "bedrock": ("/additionalModelRequestFields/output_config/effort", "high"),
        "gemini": ("/generationConfig/thinkingConfig/thinkingLevel", "HIGH"),
        "openai-responses": ("/reasoning/effort", "high"),
        "openrouter": ("/reasoning/effort", "high"),
        "deepseek": ("/reasoning_effort", "high"),
        **dict.fromkeys(["openai-chat", "mistral", "ai-sdk"], REPORTED),
    }.items(),
)
def test_an_effort(target, expected):
    body = request("openai-chat", reasoning_effort="high")
    check(tw.translate_request, body, "openai-chat", "/reasoning_effort", target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "bedrock": ("/additionalModelRequestFields/thinking", {"type": "enabled", "budget_tokens": 2000}),
        "openrouter": ("/reasoning/max_tokens", 2000),
        **dict.fromkeys(["openai-chat", "openai-responses", "gemini", "deepseek"], REPORTED),
    }.items(),
)
def test_a_thinking_budget(target, expected):
    body = request("anthropic", thinking={"type": "enabled", "budget_tokens": 2000})
    check(tw.translate_request, body, "anthropic", "/thinking", target, expected)


@pytest.mark.parametrize("target", MODELS)
def test_no_cache_mark_or_reasoning_is_added_unasked(target):
    written = tw.translate_request(request("pawan"), source="pawan", target=target, model=MODELS[target]).json
    assert not any(word in written for word in (b"cache", b"thinking", b"reasoning", b"effort"))


def with_strict_tool(schema):
    function = {"name": "tide", "parameters": schema, "strict": True}
    return request("openai-chat", tools=[{"type": "function", "function": function}])


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "anthropic": ("/tools/0/strict", True),
        "bedrock": ("/toolConfig/tools/0/toolSpec/strict", True),
        "openai-responses": ("/tools/0/strict", True),
        "gemini": ("/toolConfig/functionCallingConfig/mode", "VALIDATED"),
    }.items(),
)
def test_strict(target, expected):
    check(tw.translate_request, with_strict_tool(CLOSED), "openai-chat", "/tools/0", target, expected)


def test_strict_is_reported_for_a_model_without_it():
    result = tw.translate_request(with_strict_tool(CLOSED), "openai-chat", "anthropic", model="claude-3-7-sonnet")
    assert "strict" not in result.data["tools"][0]
    assert [(loss.path, loss.code) for loss in result.losses] == [("/tools/0", "strict_dropped")]


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "openai-responses": ("/tools/0/parameters", BOUNDED),
        "gemini": ("/tools/0/functionDeclarations/0/parametersJsonSchema", BOUNDED),
        **dict.fromkeys(["anthropic", "bedrock"], REPORTED),
    }.items(),
)
def test_the_bounds_of_a_strict_schema(target, expected):
    result = check(tw.translate_request, with_strict_tool(BOUNDED), "openai-chat", "/tools/0", target, expected)
    assert b"maximum" in result.json  # as a keyword, or else in words


def test_claude_takes_the_bounds_of_a_loose_schema():
    body = request("openai-chat", tools=[{"type": "function", "function": {"name": "tide", "parameters": BOUNDED}}])
    check(tw.translate_request, body, "openai-chat", "/tools/0", "anthropic", ("/tools/0/input_schema", BOUNDED))


@pytest.mark.parametrize(
    ("target", "expected"),
    {
        "openai-responses": ("/output/0/content/0/annotations/0/url", "https://example.com/tides"),
        "gemini": ("/candidates/0/citationMetadata/citationSources/0/uri", "https://example.com/tides"),
        "anthropic": ("/content/0/citations/0/url", "https://example.com/tides"),
        "bedrock": ("/output/message/content/1/citationsContent/citations/0/location/web/domain", "example.com"),
    }.items(),
)
def test_a_citation(target, expected):
    source = {"url": "https://example.com/tides", "title": "Tides", "start_index": 0, "end_index": 4}
    turn = {"role": "assistant", "content": "High.", "annotations": [{"type": "url_citation", "url_citation": source}]}
    path = "/choices/0/message/annotations/0"
    check(tw.translate_response, reply("openai-chat", turn), "openai-chat", path, target, expected)


def test_a_denied_approval_answers_its_call():
    call = {"type": "tool-call", "toolCallId": "c1", "toolName": "delete", "input": {}}
    asked = {"type": "tool-approval-request", "approvalId": "a1", "toolCallId": "c1"}
    denied = {"type": "tool-approval-response", "approvalId": "a1", "approved": False, "reason": "Not that file."}
    messages = [
        {"role": "user", "content": "Tidy up."},
        {"role": "assistant", "content": [call, asked]},
        {"role": "tool", "content": [denied]},
    ]
    result = tw.translate_request({"messages": messages}, "ai-sdk", "anthropic", model=MODELS["anthropic"], strict=True)
    [answer] = result.data["messages"][2]["content"]
    assert answer["tool_use_id"] == "c1"
    assert "Not that file." in str(answer["content"])


@pytest.mark.parametrize("message", [{"role": "user"}, {"role": "system"}, {"role": "tool", "tool_call_id": "c1"}])
def test_an_assistant_field_on_another_role_is_reported(message):
    body = {"model": "m", "messages": [message | {"content": "Look.", "reasoning_content": "Hm."}]}
    result = tw.translate_request(body, "openai-chat", "anthropic", model=MODELS["anthropic"])
    assert "/messages/0/reasoning_content" in [loss.path for loss in result.losses]
    assert tw.translate_request(body, "openai-chat", "openai-chat").data == body


@pytest.mark.parametrize(
    ("target", "model", "expected"),
    [
        ("anthropic", "claude-sonnet-5-5", ("/thinking/type", "between_tools")),
        ("bedrock", "anthropic.claude-sonnet-5-5", ("/additionalModelRequestFields/thinking/type", "between_tools")),
        ("anthropic", "claude-opus-4-7", REPORTED),
        ("openai-responses", "gpt-5", REPORTED),
    ],
)
def test_reasoning_between_tools(target, model, expected):
    body = {"max_tokens": 99, "thinking": {"type": "between_tools"}, "messages": [{"role": "user", "content": "Hi"}]}
    result = tw.translate_request(body, "anthropic", target, model=model)
    assert [loss.path for loss in result.losses] == ([] if expected else ["/thinking"])
    assert not expected or resolve(result.data, expected[0]) == expected[1]


@pytest.mark.parametrize("level", ["message", "provider_options", "output_provider_options"])
def test_a_cache_mark_in_the_ai_sdks_spelling(level):
    options = {"anthropic": {"cacheControl": {"type": "ephemeral", "ttl": "1h"}}}
    part = {"type": "tool_result", "tool_call_id": "c1", "tool_name": "tides", "output": "06:12"}
    message = {"role": "tool", "parts": [part]}
    (message if level == "message" else part)["provider_options" if level == "message" else level] = options
    result = tw.translate_messages([message], "turnwire", "anthropic", strict=True)
    assert resolve(result.data, "/0/content/0/cache_control") == options["anthropic"]["cacheControl"]
    assert b"cacheControl" not in result.json
    assert (
        resolve(tw.translate_messages([message], "turnwire", "ai-sdk").data, "/0/content/0/providerOptions") == options
    )


@pytest.mark.parametrize("required", [[], ["next"]])
def test_gemini_enforces_a_cycle_only_through_optional_properties(required):
    chain = {"type": "object", "properties": {"next": {"$ref": "#"}}, "required": required}
    body = {
        "messages": [{"role": "user", "content": "Hi"}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "chain", "schema": chain}},
    }
    result = tw.translate_request(body, "openai-chat", "gemini", model=MODELS["gemini"])
    assert result.data["generationConfig"].get("responseJsonSchema") == (None if required else chain)
    assert [loss.code for loss in result.losses] == ["schema_changed"] * len(required)
