"""What is particular to Ollama, Cohere, Gemini's Interactions API and Claude's clouds."""

import pytest

import turnwire as tw

from .samples import QUESTION

CLAUDE, GEMINI, INTERACTIONS = "claude-sonnet-4-5", "gemini-3-flash-preview", "gemini-interactions"
SEARCHED = [
    {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {"query": "tides"}},
    {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []},
    {
        "type": "text",
        "text": "Noon.",
        "citations": [
            {
                "type": "web_search_result_location",
                "url": "https://example.com",
                "title": "Tides",
                "cited_text": "12:00",
                "encrypted_index": "aW5kZXg=",
            }
        ],
    },
]
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
SIGNED_CALL = {"functionCall": {"name": "tide", "args": {}, "id": "fc1"}, "thoughtSignature": "c2lnbmVk"}


def text(words):
    return [{"type": "text", "text": words}]


def codes(result):
    return [(loss.path, loss.code) for loss in result.losses]


def test_vertex_keeps_anthropics_search():
    messages = [QUESTION, {"role": "assistant", "content": SEARCHED}, QUESTION]
    body = {"model": CLAUDE, "max_tokens": 9, "messages": messages, "tools": [SEARCH]}
    result = tw.translate_request(body, "anthropic", "anthropic-vertex")
    assert (result.data["messages"], result.data["tools"], result.losses) == (messages, [SEARCH], [])
    assert result.headers == {"anthropic-beta": "web-search-2025-03-05"}


def test_a_paused_reply_passes_between_claudes_hosts():
    body = {"id": "m", "model": CLAUDE, "content": SEARCHED, "stop_reason": "pause_turn"}
    result = tw.translate_response(body, "anthropic-vertex", "anthropic")
    assert (result.data["content"], result.data["stop_reason"], result.losses) == (SEARCHED, "pause_turn", [])


def test_bedrock_gets_nothing_that_runs_at_anthropic():
    tools = [
        SEARCH,
        {"type": "code_execution_20250825", "name": "code_execution"},
        {"type": "bash_20250124", "name": "bash"},
    ]
    body = {"model": CLAUDE, "max_tokens": 9, "messages": [QUESTION], "tools": tools, "inference_geo": "us"}
    result = tw.translate_request(body | {"stream": True}, "anthropic", "anthropic-bedrock")
    expected = {"max_tokens": 9, "messages": [QUESTION], "tools": tools[2:], "anthropic_version": "bedrock-2023-05-31"}
    assert result.data == expected
    assert {path for path, _ in codes(result)} == {"/inference_geo", "/tools/0", "/tools/1"}


def test_a_clouds_flags_become_anthropics_header():
    body = {"anthropic_version": "2026-10-21", "anthropic_beta": ["moon-2026"], "max_tokens": 9, "messages": [QUESTION]}
    for given, source in ((body, "anthropic-bedrock"), (tw.decode_request(body, "anthropic-bedrock"), "turnwire")):
        result = tw.translate_request(given, source, "anthropic", model=CLAUDE)
        assert (result.data, result.losses) == ({"model": CLAUDE, "max_tokens": 9, "messages": [QUESTION]}, [])
        assert result.kwargs["extra_headers"] == {"anthropic-beta": "moon-2026"}
    refitted = tw.translate_request(body, "anthropic-bedrock", "anthropic-bedrock", model=CLAUDE)
    assert refitted.data == body | {"anthropic_version": "bedrock-2023-05-31"}


def test_a_signature_passes_from_generate_content_to_interactions_and_back():
    answer = {"functionResponse": {"name": "tide", "response": {"high": "06:12"}, "id": "fc1"}}
    contents = [
        {"role": "user", "parts": [{"text": "Tide?"}]},
        {"role": "model", "parts": [SIGNED_CALL]},
        {"role": "user", "parts": [answer]},
    ]
    there = tw.translate_request({"contents": contents}, "gemini", INTERACTIONS, model=GEMINI, strict=True)
    assert there.data["input"][1] == {"type": "thought", "signature": "c2lnbmVk"}
    assert tw.translate_request(there.data, INTERACTIONS, "gemini", strict=True).data["contents"] == contents


def test_claudes_signature_comes_home_through_an_interactions_client():
    blocks = [{"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}, *text("Noon.")]
    reply = {"id": "m", "model": CLAUDE, "content": blocks, "stop_reason": "end_turn"}
    steps = tw.translate_response(reply, "anthropic", INTERACTIONS).data["steps"]
    asked = {"type": "user_input", "content": text("Tide?")}
    back = tw.translate_request({"input": [asked, *steps, asked]}, INTERACTIONS, "anthropic", model=CLAUDE)
    assert back.data["messages"][1]["content"] == blocks


@pytest.mark.parametrize("client", ["ollama", "cohere"])
def test_geminis_signature_comes_home_in_a_calls_id(client):
    reply = {"candidates": [{"content": {"role": "model", "parts": [SIGNED_CALL]}, "finishReason": "STOP"}]}
    message = tw.translate_response(reply, "gemini", client).data["message"]
    answer = {"role": "tool", "tool_call_id": message["tool_calls"][0]["id"], "content": "06:12"}
    back = tw.translate_request({"messages": [QUESTION, message, answer]}, client, "gemini", model=GEMINI, strict=True)
    assert back.data["contents"][1]["parts"] == [SIGNED_CALL]


@pytest.mark.parametrize("key", ["previous_interaction_id", "cached_content"])
def test_history_on_googles_server_raises(key):
    body = {"model": GEMINI, "input": [{"type": "function_result", "call_id": "fc1", "result": "06:12"}], key: "v1_a"}
    with pytest.raises(tw.ProtocolError) as raised:
        tw.translate_request(body, INTERACTIONS, "gemini")
    assert raised.value.path == "/" + key


def test_a_result_may_answer_a_stored_call():
    steps = [{"type": "function_result", "call_id": "fc1", "result": "06:12"}]
    body = {"model": GEMINI, "input": steps, "previous_interaction_id": "v1_a"}
    assert tw.translate_request(body, INTERACTIONS, INTERACTIONS, model="gemini-3.5-flash").data["input"] == steps


@pytest.mark.parametrize(
    "given", ["Tide?", text("Tide?"), text("Tide?")[0], [{"type": "user_input", "content": "Tide?"}]]
)
def test_each_spelling_of_an_input(given):
    body = {"model": GEMINI, "input": given}
    assert tw.translate_request(body, INTERACTIONS, "openai-chat").data["messages"] == [
        {"role": "user", "content": "Tide?"}
    ]
    assert tw.check_format(INTERACTIONS, requests=[body]) == []


def test_an_interaction_cites_in_bytes():
    cited = {"type": "url_citation", "url": "https://example.com", "start_index": 7, "end_index": 12}
    step = {"type": "model_output", "content": [{"type": "text", "text": "Águas vivas", "annotations": [cited]}]}
    body = {"id": "v1_a", "status": "completed", "steps": [step]}
    events = tw.StreamTranslator(INTERACTIONS, INTERACTIONS).replay(body)
    for reply in (tw.decode_response(body, INTERACTIONS), tw.fold_stream(events, INTERACTIONS)):
        assert [(one.start, one.end) for one in reply.message.parts[0].citations] == [(6, 11)]


def test_a_resumed_interaction_is_one_reply():
    def hop(words, status):
        usage = {"total_input_tokens": 5, "total_output_tokens": 2}
        yield {"event_type": "interaction.created", "interaction": {"id": words, "status": "in_progress"}}
        yield {"event_type": "step.delta", "index": 0, "delta": text(words)[0]}
        yield {"event_type": "interaction.completed", "interaction": {"id": words, "status": status, "usage": usage}}

    reply = tw.fold_stream([*hop("At ", "requires_continuation"), *hop("noon.", "completed")], INTERACTIONS)
    assert (reply.message.content, reply.choices[0].finish.reason, reply.usage.output_tokens) == ("At noon.", "stop", 4)


def test_images_and_googles_tools_are_asked_for_in_both_of_googles_apis():
    tools = [{"googleSearch": {}}, {"codeExecution": {}}]
    config = {"responseModalities": ["IMAGE"], "imageConfig": {"aspectRatio": "16:9"}}
    body = {"contents": [{"role": "user", "parts": [{"text": "A boat"}]}], "tools": tools}
    body["generationConfig"] = config
    there = tw.translate_request(body, "gemini", INTERACTIONS, model="gemini-3.1-flash-image", strict=True).data
    assert there["response_format"] == {"type": "image", "aspect_ratio": "16:9"}
    assert tw.translate_request(there, INTERACTIONS, "gemini", strict=True).data == body


def test_gemini_2_5_takes_a_level_through_interactions():
    request = tw.Request([tw.Message.user("Tide?")], reasoning=tw.ReasoningSettings(False))
    result = tw.encode_request(request, INTERACTIONS, model="gemini-2.5-flash")
    assert result.data["generation_config"] == {"thinking_level": "low"}
    assert codes(result) == [("/reasoning", "setting_changed")]


def test_an_unknown_block_stays_in_the_models_output():
    steps = [{"type": "model_output", "content": [*text("Here."), {"type": "chart", "points": [1]}]}]
    assert tw.translate_messages(steps, INTERACTIONS, INTERACTIONS, model=GEMINI).data == steps


def test_ollamas_made_up_ids_differ_from_turn_to_turn():
    message = {"role": "assistant", "tool_calls": [{"function": {"name": "tide", "arguments": {}}}] * 2}
    replies = [{"message": message, "done": True, "created_at": f"2026-03-01T06:00:0{second}Z"} for second in (1, 2)]
    assert len({call.id for body in replies for call in tw.decode_response(body, "ollama").message.tool_calls}) == 4


def test_ollamas_log_probabilities_reach_a_chat_client():
    body = {
        "message": {"role": "assistant", "content": "At"},
        "done": True,
        "logprobs": [{"token": "At", "logprob": -1}],
    }
    chat = tw.translate_response(body, "ollama", "openai-chat").data
    assert chat["choices"][0]["logprobs"]["content"][0]["logprob"] == -1
    assert tw.translate_response(chat, "openai-chat", "ollama").data["logprobs"][0]["token"] == "At"


def test_an_images_path_is_refused():
    with pytest.raises(tw.ProtocolError) as raised:
        tw.decode_messages([QUESTION | {"images": ["boat.png"]}], "ollama")
    assert raised.value.path == "/0/images/0"


@pytest.mark.parametrize(
    ("source", "event"),
    [
        ("ollama", {"error": "out of water"}),
        ("cohere", {"type": "message-end", "delta": {"finish_reason": "ERROR", "error": "out of water"}}),
        (INTERACTIONS, {"event_type": "error", "error": {"code": "internal", "message": "out of water"}}),
    ],
)
def test_an_error_in_a_stream(source, event):
    [*_, last] = tw.StreamTranslator(source, "anthropic").translate([event])
    assert last["error"]["message"] == "out of water"
    with pytest.raises(tw.ProviderError, match="out of water"):
        tw.fold_stream(tw.StreamTranslator("anthropic", source).translate([last]), source)


@pytest.mark.parametrize(("extra", "strict"), [({}, True), ({"minLength": 2}, None)])
def test_cohere_enforces_only_simple_schemas(extra, strict):
    schema = {"type": "object", "properties": {"port": {"type": "string", **extra}}, "required": ["port"]}
    request = tw.Request([tw.Message.user("Tide?")], tools=[tw.Function("tide", None, schema, True)], top_k=900)
    result = tw.encode_request(request, "cohere", model="command-a-03-2025")
    assert (result.data.get("strict_tools"), result.data["k"]) == (strict, 500)
    assert (("/tools/0", "strict_dropped") in codes(result)) == (not strict)


@pytest.mark.parametrize("name", ["ollama", "cohere"])
def test_the_ai_sdks_namespace_is_still_its_own(name):
    options = {name: {"moon": "full"}}
    message = tw.Message("user", [tw.Text("Tide?")], options)
    result = tw.translate_messages([message], "turnwire", "ai-sdk")
    assert (result.data[0]["providerOptions"], result.losses) == (options, [])
    assert "moon" not in str(tw.translate_messages(result.data, "ai-sdk", name).data)


@pytest.mark.parametrize(
    "schema", [{"type": "object", "properties": {}}, {"type": "array", "items": {"type": "string"}}]
)
def test_an_interactions_format_may_be_a_bare_schema(schema):
    body = {"model": GEMINI, "input": "Hi", "response_format": schema}
    sent = tw.translate_request(body, INTERACTIONS, "ollama", model="qwen3")
    assert (sent.data["format"], sent.losses) == (schema, [])
    assert tw.translate_request(body, INTERACTIONS, INTERACTIONS).data == body


def test_ollamas_spellings_of_a_role_and_of_a_union():
    schema = {"type": "object", "$defs": None, "properties": {"day": {"type": "integer, string"}}}
    tool = {"type": "function", "function": {"name": "tides", "parameters": schema}}
    body = {"model": "qwen3", "messages": [{"role": "User", "content": "Hi"}], "tools": [tool]}
    sent = tw.translate_request(body, "ollama", "anthropic", model=CLAUDE).data
    assert sent["messages"] == [{"role": "user", "content": "Hi"}]
    assert sent["tools"][0]["input_schema"] == {
        "type": "object",
        "properties": {"day": {"type": ["integer", "string"]}},
    }
    assert tw.translate_request(body, "ollama", "ollama").data == body


def test_ollamas_arguments_may_be_text_and_an_interactions_result_a_list_of_data():
    call = {"role": "assistant", "tool_calls": [{"function": {"name": "tides", "arguments": '{"day": 1}'}}]}
    assert tw.decode_messages([call], "ollama")[0].tool_calls[0].arguments == {"day": 1}
    result = {"type": "function_result", "call_id": "a", "result": [{"port": "Brest"}, 3]}
    assert tw.decode_messages([result], INTERACTIONS)[0].content == '[{"port":"Brest"},3]'
