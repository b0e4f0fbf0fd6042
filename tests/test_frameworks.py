"""The frameworks' own objects go in, and their own loaders take what comes out."""

import json

import pytest
from langchain_core import messages as lc
from langchain_core.load import dumpd
from pydantic_ai import Agent, ModelRetry
from pydantic_ai import messages as pai
from pydantic_ai.models.test import TestModel as FakeModel

import turnwire as tw

FRAMEWORKS = ["langchain", "pydantic-ai", "ai-sdk-ui", "otel"]
LOADERS = {"langchain": lc.messages_from_dict, "pydantic-ai": pai.ModelMessagesTypeAdapter.validate_python}
PNG = b"\x89PNG\r\n\x1a\n\xfb\xff"
CALL = {"name": "tide", "args": {"port": "Cork"}, "id": "c1"}
LOOPS = {
    "anthropic": [
        {"role": "user", "content": "Tide?"},
        {
            "role": "assistant",
            "content": [
                {"type": "thinking", "thinking": "Look.", "signature": "c2lnbmVk"},
                {"type": "redacted_thinking", "data": "aGlkZGVu"},
                {"type": "tool_use", "id": "c1", "name": "tide", "input": {"port": "Cork"}},
                {"type": "text", "text": "One moment."},
            ],
        },
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "05:40"}]},
    ],
    "gemini": [
        {"role": "user", "parts": [{"text": "Tide?"}]},
        {"role": "model", "parts": [{"functionCall": CALL, "thoughtSignature": "c2lnbmVk"}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "tide", "id": "c1", "response": {"output": "5"}}}]},
        {"role": "model", "parts": [{"text": "At 05:40.", "thoughtSignature": "YWdhaW4="}]},
    ],
    "openai-responses": [
        {"role": "user", "content": "Tide?"},
        {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2VhbGVk"},
        {"type": "function_call", "call_id": "c1", "name": "tide", "arguments": '{"port":"Cork"}', "id": "fc_1"},
        {"type": "function_call_output", "call_id": "c1", "output": "05:40"},
    ],
}


def roles(history, format):
    return [message.role for message in tw.decode_messages(history, format)]


@pytest.mark.parametrize("vendor", LOOPS)
@pytest.mark.parametrize("format", FRAMEWORKS)
def test_a_signed_loop_passes_through_a_framework(format, vendor):
    stored = tw.translate_messages(LOOPS[vendor], vendor, format, strict=True).data
    back = tw.translate_messages(LOADERS.get(format, list)(stored), format, vendor, strict=True).data
    if (format, vendor) == ("otel", "openai-responses"):
        back[2]["id"] = "fc_1"  # a trace has no place for it
    assert back == LOOPS[vendor]


def langchain_history():
    return [
        lc.SystemMessage("Be brief."),
        lc.HumanMessage(["Tide?", {"type": "image", "url": "https://example.com/quay.png"}], id="m1"),
        lc.AIMessageChunk("", tool_call_chunks=[{"name": "tide", "args": '{"port":', "id": "c1", "index": 0}])
        + lc.AIMessageChunk("", tool_call_chunks=[{"args": '"Cork"}', "index": 0}]),
        lc.ToolMessage("05:40", tool_call_id="c1", artifact={"rows": 2}),
        lc.ChatMessage("At 05:40.", role="assistant"),
    ]


SAVERS = [lc.message_to_dict, lc.BaseMessage.model_dump, dumpd]


@pytest.mark.parametrize("save", SAVERS)
def test_each_way_of_saving_langchain_is_read_alike_and_returns(save):
    saved = [save(message) for message in langchain_history()]
    chat = tw.translate_messages(saved, "langchain", "openai-chat", strict=True).data
    assert chat == tw.translate_messages(langchain_history(), "langchain", "openai-chat").data
    assert chat[2]["tool_calls"][0]["function"] == {"name": "tide", "arguments": '{"port":"Cork"}'}
    assert tw.translate_messages(saved, "langchain", "langchain").data == saved


@pytest.mark.parametrize("save", SAVERS)
def test_a_langchain_history_that_has_grown_loads_whole(save):
    history = tw.decode_messages([save(message) for message in langchain_history()], "langchain")
    written = tw.translate_messages([*history, tw.Message.user("Thanks.")], "turnwire", "langchain").data
    loaded = lc.messages_from_dict(written)
    assert [message.text for message in loaded] == ["Be brief.", "Tide?", "", "05:40", "At 05:40.", "Thanks."]
    assert (loaded[1].id, loaded[3].artifact) == ("m1", {"rows": 2})


def test_langchain_objects_go_in_alone_in_a_state_and_with_any_artifact():
    result = lc.ToolMessage("05:40", tool_call_id="c1", artifact=object())
    assert tw.Message.from_provider(result, "langchain").results[0].output == "05:40"
    state = {"messages": [("human", "Tide?"), lc.AIMessage("", tool_calls=[CALL]), result]}
    assert [message.role for message in tw.decode_request(state, "langchain").messages] == ["user", "assistant", "tool"]


def test_a_removal_is_refused():
    with pytest.raises(tw.ProtocolError) as refusal:
        tw.decode_messages([lc.HumanMessage("Tide?"), lc.RemoveMessage("m1")], "langchain")
    assert refusal.value.path == "/1/type"


@pytest.mark.parametrize(("about", "issuer"), [({"model_provider": "google_genai"}, "google"), ({}, "anthropic")])
def test_the_provider_that_a_message_names_signed_it(about, issuer):
    turn = lc.AIMessage([{"type": "thinking", "thinking": "Look.", "signature": "c2ln"}], response_metadata=about)
    assert tw.Message.from_provider(turn, "langchain").parts[0].signature.issuer == issuer


def test_a_run_of_pydantic_ai_goes_out_and_returns():
    agent, tries = Agent(FakeModel(), instructions="Be brief."), []

    @agent.tool_plain
    def chart():
        tries.append(1)
        if len(tries) == 1:
            raise ModelRetry("Again.")
        return ["Drawn.", pai.BinaryContent(PNG, media_type="image/png")]

    run = agent.run_sync(["Tide?", pai.BinaryContent(PNG, media_type="image/png")])
    history = run.all_messages()
    assert roles(history, "pydantic-ai") == ["system", "user", "assistant", "tool", "assistant", "tool", "assistant"]
    claude = tw.translate_request({"messages": history}, "pydantic-ai", "anthropic", model="claude-sonnet-4-5").data
    assert claude["messages"][2]["content"][0]["is_error"]
    assert claude["messages"][4]["content"][0]["content"][1]["source"]["data"] == "iVBORw0KGgr7/w=="
    assert tw.translate_messages(history, "pydantic-ai", "pydantic-ai").data == json.loads(run.all_messages_json())

    written = tw.translate_messages(claude["messages"], "anthropic", "pydantic-ai").json
    assert pai.ModelMessagesTypeAdapter.validate_json(written)[4].parts[0].files[0].data == PNG


def test_an_older_signature_of_gemini_moves_to_its_call():
    parts = [pai.ThinkingPart("", signature="c2ln", provider_name="google-gla"), pai.ToolCallPart("tide", {}, "c1")]
    (turn,) = tw.translate_messages([pai.ModelResponse(parts)], "pydantic-ai", "gemini").data
    assert turn["parts"] == [{"functionCall": {"name": "tide", "args": {}, "id": "c1"}, "thoughtSignature": "c2ln"}]


@pytest.mark.parametrize(
    ("state", "answers"),
    [
        ({"state": "input-available"}, []),
        ({"state": "approval-requested", "approval": {"id": "a"}}, []),
        ({"state": "approval-responded", "approval": {"id": "a", "approved": True}}, []),
        ({"state": "approval-responded", "approval": {"id": "a", "approved": False}}, ["execution-denied"]),
        ({"state": "output-available", "output": None}, ["json"]),
        ({"state": "output-error", "errorText": "No gauge."}, ["error-text"]),
    ],
)
def test_each_state_of_a_tool(state, answers):
    part = {"type": "tool-tide", "toolCallId": "c1", "input": {}} | state
    history = [{"id": "1", "role": "assistant", "parts": [part]}]
    turn, *results = tw.decode_messages(history, "ai-sdk-ui")
    assert [call.name for call in turn.tool_calls] == ["tide"]
    assert [message.results[0].resolved_type for message in results] == answers
    assert tw.translate_messages([turn, *results], "turnwire", "ai-sdk-ui").data == history


def test_a_span_may_hold_its_messages_as_text():
    text = json.dumps([{"role": "user", "parts": [{"type": "text", "content": "Tide?"}]}])
    span = {"gen_ai.input.messages": text}
    assert tw.decode_request(span, "otel").messages[0].content == "Tide?"
    assert tw.translate_request(span, "otel", "otel").data == span
    with pytest.raises(tw.ProtocolError) as refusal:
        tw.decode_request({"gen_ai.input.messages": text[:30]}, "otel")
    assert refusal.value.path == "/gen_ai.input.messages"


def test_output_messages_say_why_they_ended():
    asked, called, _ = LOOPS["anthropic"][:3]
    replies = [
        [called],
        [{"role": "assistant", "content": "At six."}],
        [asked, {"role": "assistant", "content": "Six."}],
    ]
    written = [tw.translate_messages(reply, "anthropic", "otel").data[-1] for reply in replies]
    assert [message.get("finish_reason") for message in written] == ["tool_call", "stop", None]
    cut = [written[1] | {"finish_reason": "length"}]
    assert tw.translate_messages(cut, "otel", "otel", model="gpt-5").data == cut


def test_edited_thinking_does_not_go_back_to_claude_as_a_block():
    blocks = [{"type": "thinking", "thinking": "Look.", "signature": "c2ln"}, {"type": "text", "text": "At six."}]
    history = [lc.HumanMessage("Tide?"), lc.AIMessage(blocks, response_metadata={"model_provider": "anthropic"})]
    neutral = tw.translate_messages(lc.messages_to_dict(history), "langchain", "turnwire").data
    neutral[1]["parts"][0]["text"] = "Edited."
    written = tw.translate_messages(neutral, "turnwire", "langchain").data
    assert lc.messages_from_dict(written)[1].content == "At six."
    assert tw.decode_messages(written, "langchain")[1].reasoning == "Edited."


def test_a_message_of_an_unknown_kind_is_refused():
    with pytest.raises(tw.ProtocolError) as refusal:
        tw.decode_messages([{"kind": "note", "parts": []}], "pydantic-ai")
    assert refusal.value.path == "/0/kind"


def test_a_call_without_a_name_is_refused():
    with pytest.raises(tw.ProtocolError) as refusal:
        tw.decode_messages([{"type": "ai", "content": "", "tool_calls": [{"id": "c1", "args": {}}]}], "langchain")
    assert refusal.value.path == "/0/tool_calls/0/name"
