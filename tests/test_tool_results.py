"""Tool results: the six types of output, several results in a message, and options at three levels."""

import pytest
from msgspec.structs import replace

import turnwire as tw
from turnwire import Media, Message, Text, ToolResult

from .samples import PNG

PARTS = [Text("Quay"), Media("image/png", PNG)]


def ai_sdk_result(result):
    return Message("tool", [replace(result, tool_name="tide")]).to_provider("ai-sdk")["content"][0]


@pytest.mark.parametrize(
    ("output", "is_error", "expected"),
    [
        ("high", False, "text"),
        ("", False, "text"),
        ('{"m": 4', False, "text"),
        ('{"m": 4}', False, "json"),
        ("offline", True, "error-text"),
        ('{"code": 7}', True, "error-json"),
        (PARTS, False, "content"),
    ],
)
def test_the_type_follows_from_the_flag_and_the_text(output, is_error, expected):
    assert ToolResult.of("c1", output, is_error=is_error).resolved_type == expected


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize(
    ("output_type", "is_error"),
    [("text", False), ("json", False), ("error-text", True), ("error-json", True), ("execution-denied", True)],
)
def test_a_given_type_decides_the_flag(output_type, is_error, given):
    result = ToolResult.of("c1", "7", is_error=given, output_type=output_type)
    assert (result.is_error, result.resolved_type) == (is_error, output_type)


@pytest.mark.parametrize(
    ("result", "output"),
    [
        (ToolResult.of("c1", "7", output_type="text"), {"type": "text", "value": "7"}),
        (ToolResult.of("c1", {"m": 4}), {"type": "json", "value": {"m": 4}}),
        (ToolResult.of("c1", "offline", is_error=True), {"type": "error-text", "value": "offline"}),
        (ToolResult.of("c1", [7], is_error=True), {"type": "error-json", "value": [7]}),
        (ToolResult.of("c1", "No.", output_type="execution-denied"), {"type": "execution-denied", "reason": "No."}),
        (ToolResult.of("c1", output_type="execution-denied"), {"type": "execution-denied"}),
        (ToolResult.of("c1", PARTS[:1]), {"type": "content", "value": [{"type": "text", "text": "Quay"}]}),
    ],
)
def test_each_type_reaches_the_ai_sdk_and_returns(result, output):
    part = ai_sdk_result(result)
    assert part["output"] == output
    [back] = Message.from_provider({"role": "tool", "content": [part]}, source="ai-sdk").results
    assert (back.resolved_type, back.output, back.is_error) == (result.resolved_type, result.output, result.is_error)


@pytest.mark.parametrize(
    ("value", "text"), [({"m": [4, None]}, '{"m":[4,null]}'), ([], "[]"), (None, "null"), (False, "false"), (0, "0")]
)
def test_any_json_value_is_an_output(value, text):
    [result] = Message.tool_result("c1", value, name="tide").results
    assert (result.output_json, result.output_content) == (text, None)
    assert (result.tool_name, result.resolved_type) == ("tide", "json")


@pytest.mark.parametrize(
    "value", [object(), {"handle": object()}, [print], float("nan"), b"high", {1, 2}], ids=lambda v: type(v).__name__
)
def test_a_value_that_is_not_json_is_an_error(value):
    with pytest.raises(tw.ProtocolError):
        Message.tool_result("c1", value)


def test_text_of_type_json_must_be_json():
    with pytest.raises(tw.ProtocolError):
        ToolResult.of("c1", "high", output_type="json")


@pytest.mark.parametrize("text", ["1.10", "1e3", '{ "m" : 4 }', '"quoted"', " 7\n"])
def test_text_reaches_the_model_as_typed(text):
    message = Message.tool_result("c1", text, name="tide")
    assert message.to_provider("openai-chat")["content"] == text
    assert message.to_provider("openai-responses")["output"] == text
    assert message.to_provider("anthropic")["content"][0]["content"] == text
    assert message.to_provider("gemini")["parts"][0]["functionResponse"]["response"] == {"output": text}
    assert message.to_provider("bedrock")["content"][0]["toolResult"]["content"] == [{"text": text}]


def test_a_result_with_images_has_text_parts_and_a_status():
    message = Message.tool_result_with_images("c1", "Quay", False, PARTS[1:])
    assert (message.results[0].output_json, message.results[0].output_content) == ("Quay", PARTS)
    assert message.tool_success is False
    assert message.to_provider("anthropic")["content"][0]["is_error"] is True


def test_single_result_views_describe_the_first():
    message = Message.tool_results([ToolResult.of("c1", "offline", is_error=True), ToolResult.of("c2", "full")])
    assert (message.tool_call_id, message.content, message.tool_success) == ("c1", "offline", False)
    assert [result.tool_call_id for result in message.results] == ["c1", "c2"]


def test_flatten_splits_in_order_and_leaves_the_options_after_the_last():
    options = {"ai-sdk": {"note": 1}}
    grouped = replace(Message.tool_results([ToolResult.of(id, "high") for id in "abc"]), provider_options=options)
    user = Message.user("So?")
    flat = Message.flatten([grouped, user])
    assert [message.tool_call_id for message in flat] == ["a", "b", "c", None]
    assert [message.provider_options for message in flat] == [None, None, options, None]
    assert len({message.id for message in flat}) == 4
    assert flat[-1] == user
    assert Message.flatten(flat) == flat


def test_options_sit_on_the_message_the_result_and_the_output():
    def options(level):
        return {"providerOptions": {"acme": {"level": level}}}

    output = {"type": "text", "value": "high", **options("output")}
    part = {"type": "tool-result", "toolCallId": "c1", "toolName": "tide", "output": output, **options("result")}
    item = {"role": "tool", "content": [part], **options("message")}
    message = Message.from_provider(item, source="ai-sdk")
    [result] = message.results
    assert message.provider_options["ai-sdk"] == options("message")
    assert result.provider_options["ai-sdk"] == options("result")
    assert result.output_provider_options["ai-sdk"] == options("output")
    assert message.to_provider("ai-sdk") == item


def test_provider_metadata_is_stored_and_never_sent():
    message = Message.tool_results([ToolResult.of("c1", "high", provider_metadata={"trace": "t-1"})])
    assert message.to_provider("turnwire")["parts"][0]["provider_metadata"] == {"trace": "t-1"}
    assert message.to_provider("openai-chat") == {"role": "tool", "tool_call_id": "c1", "content": "high"}


def test_options_set_by_hand_under_a_providers_name_reach_the_ai_sdk():
    result = ToolResult.of(
        "c1", "high", provider_options={"acme": {"a": 1}}, output_provider_options={"acme": {"b": 2}}
    )
    part = ai_sdk_result(result)
    assert (part["providerOptions"], part["output"]["providerOptions"]) == ({"acme": {"a": 1}}, {"acme": {"b": 2}})


def test_an_unknown_output_type_is_refused():
    with pytest.raises(tw.ProtocolError):
        ToolResult.of("c1", "high", output_type="jsn")
