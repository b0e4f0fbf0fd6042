"""`Message`: its fields, constructors and views, and one message to and from a provider."""

import pickle
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from msgspec.structs import replace

import turnwire as tw
from turnwire import Media, Message, Reasoning, Text, ToolCall

from .samples import ARGUMENT_TEXT, CALLS, MODELS, PNG, QUESTION, reply
from .support import validator

CALL = ToolCall("c1", "tide", ARGUMENT_TEXT)
IMAGE = Media("image/png", PNG)
IMAGE_URL = f"data:image/png;base64,{PNG}"
CONSTRUCTED = {
    "new": (Message.new("assistant", "Hi"), "assistant"),
    "system": (Message.system("Hi"), "system"),
    "user": (Message.user("Hi"), "user"),
    "user_with_parts": (Message.user_with_parts("Hi", [IMAGE]), "user"),
    "assistant": (Message.assistant("Hi", [CALL]), "assistant"),
    "assistant_with_reasoning": (Message.assistant_with_reasoning("Hi", None, "Greet."), "assistant"),
    "tool_result": (Message.tool_result("c1", "Hi"), "tool"),
    "tool_result_with_status": (Message.tool_result_with_status("c1", "Hi", False), "tool"),
    "tool_result_with_images": (Message.tool_result_with_images("c1", "Hi", True, [IMAGE]), "tool"),
    "tool_results": (Message.tool_results([tw.ToolResult.of("c1", "Hi")]), "tool"),
    "auto_summary": (Message.auto_summary("Hi"), "system"),
}


def test_a_bare_message_is_an_empty_one_of_the_user():
    message = Message()
    assert (message.role, list(message.parts), message.content, message.tool_calls) == ("user", [], "", [])
    assert not (message.prefix or message.compressed or message.never_compress or message.compression_level)
    fields = "id name phase image_ocr compressed_by_event_id created_at metadata provider_options"
    views = "content_parts reasoning reasoning_signature tool_call_id tool_success"
    assert [name for name in f"{fields} {views}".split() if getattr(message, name) is not None] == []


@pytest.mark.parametrize(("message", "role"), CONSTRUCTED.values(), ids=CONSTRUCTED)
def test_constructors_give_valid_messages_that_survive_saving(message, role):
    assert (message.role, message.content) == (role, "Hi")
    assert message.created_at.utcoffset() == timedelta(0)
    assert timedelta(0) <= datetime.now(UTC) - message.created_at < timedelta(hours=1)
    validator("message").validate(msgspec.to_builtins(message))
    assert msgspec.json.decode(msgspec.json.encode(message), type=Message) == message
    assert pickle.loads(pickle.dumps(message)) == message


def test_constructors_mint_distinct_ids():
    assert len({message.id for message, _ in CONSTRUCTED.values()} - {None}) == len(CONSTRUCTED)


@pytest.mark.parametrize("role", ["tool", "robot"])
def test_new_refuses_a_role_that_text_alone_cannot_have(role):
    with pytest.raises(tw.ProtocolError) as raised:
        Message.new(role, "Hi")
    assert raised.value.path == "/role"


@pytest.mark.parametrize("name", ["role", "content", "tool_calls"])
def test_fields_and_views_are_read_only(name):
    with pytest.raises(AttributeError):
        setattr(Message.user("Hi"), name, "other")


def test_views_follow_the_order_of_the_parts():
    second = ToolCall("c2", "moon", {})
    message = Message("assistant", [Reasoning("One."), Text("A"), CALL, Reasoning("Two."), Text("B"), second])
    assert (message.content, message.reasoning, message.tool_calls) == ("AB", "One.\n\nTwo.", [CALL, second])
    assert (message.content_parts, message.results) == (None, [])


@pytest.mark.parametrize("image", [IMAGE, IMAGE_URL, {"type": "image_url", "image_url": {"url": IMAGE_URL}}])
def test_an_image_has_several_spellings(image):
    assert Message.user_with_parts("Look.", [image]).content_parts == [Text("Look."), IMAGE]
    assert Message.tool_result_with_images("c1", "Look.", True, [image]).content_parts == [Text("Look."), IMAGE]


def test_text_that_the_parts_repeat_is_said_once():
    assert Message.user_with_parts("Look.", [{"type": "text", "text": "Look."}, IMAGE]).content == "Look."


@pytest.mark.parametrize(
    "call", [CALL, {"id": "c1", "name": "tide", "arguments": ARGUMENT_TEXT}, CALLS["openai-chat"]["tool_calls"][0]]
)
def test_a_call_has_several_spellings(call):
    assert Message.assistant("", [call]).parts == [CALL]


def test_a_call_without_a_name_is_refused():
    with pytest.raises(tw.ProtocolError):
        Message.assistant("", [{"id": "c1"}])


def test_only_the_tagged_system_message_is_an_auto_summary():
    summary = Message.auto_summary("So far.")
    assert summary.name == tw.AUTO_SUMMARY_TAG == "[auto-summary]"
    assert summary.is_auto_summary()
    assert not Message.system("[auto-summary]").is_auto_summary()
    assert not replace(summary, role="user").is_auto_summary()


@pytest.mark.parametrize("target", MODELS)
def test_the_applications_own_fields_reach_no_provider(target):
    kept = replace(Message.user("Hi"), id="private-id", metadata={"private-key": 1}, never_compress=True)
    history = [Message.auto_summary("So far."), replace(Message.user("private-text"), compressed=True), kept]
    result = tw.encode_request(tw.Request(history), target=target, model=MODELS[target], strict=True)
    assert b"So far." in result.json and b"Hi" in result.json
    assert b"private" not in result.json and b"auto-summary" not in result.json


def test_a_prefix_is_flagged_where_the_target_has_the_flag():
    request = tw.Request([Message.user("Tide?"), replace(Message.assistant("High"), prefix=True)])
    sent = tw.encode_request(request, target="deepseek", model="deepseek-v4-pro").data
    assert sent["messages"][-1]["prefix"] is True
    assert tw.decode_request(sent, source="deepseek").messages[-1].prefix


def test_bamboo_holds_the_fields_and_the_views():
    message = replace(
        Message.assistant_with_reasoning("Looking.", [CALL], "New moon.").with_reasoning_signature("seal"),
        id="m1",
        phase="commentary",
        created_at=datetime(2027, 1, 2, tzinfo=UTC),
        never_compress=True,
        compressed=True,
        compressed_by_event_id="e1",
        metadata={"desk": 4},
    )
    flat = message.to_provider("bamboo")
    assert flat == {
        "id": "m1",
        "role": "assistant",
        "content": "Looking.",
        "reasoning": "New moon.",
        "reasoning_signature": "seal",
        "tool_calls": CALLS["openai-chat"]["tool_calls"],
        "phase": "commentary",
        "created_at": "2027-01-02T00:00:00Z",
        "never_compress": True,
        "compressed": True,
        "compressed_by_event_id": "e1",
        "metadata": {"desk": 4},
    }
    assert replace(Message.from_provider(flat, source="bamboo"), origin=None) == message


@pytest.mark.parametrize("format", CALLS)
def test_one_message_comes_from_a_provider_and_goes_back(format):
    message = Message.from_provider(CALLS[format], source=format)
    assert (message.role, [(call.id, call.name) for call in message.tool_calls]) == ("assistant", [("c1", "tide")])
    assert message == Message.from_provider(CALLS[format], source=format)  # nothing random is minted
    assert message.to_provider(format) == CALLS[format]


@pytest.mark.parametrize("format", MODELS)
def test_from_provider_takes_a_whole_reply(format):
    assert Message.from_provider(reply(format), source=format).tool_calls[0].name == "tide"


def test_from_provider_names_the_batch_call_where_one_item_is_several_messages():
    result = {"type": "tool_result", "tool_use_id": "c1", "content": "high"}
    item = {"role": "user", "content": [result, {"type": "text", "text": "So?"}]}
    with pytest.raises(tw.ProtocolError, match="from_provider_batch"):
        Message.from_provider(item, source="anthropic")
    batch = Message.from_provider_batch([item], source="anthropic")
    assert [(message.role, message.content) for message in batch] == [("tool", "high"), ("user", "So?")]


def test_to_provider_names_the_batch_call_where_one_message_is_several_items():
    message = Message.tool_results([Message.tool_result("c1", "high"), Message.tool_result("c2", "full")])
    with pytest.raises(tw.ProtocolError, match="translate_messages"):
        message.to_provider("openai-chat")
    assert len(message.to_provider("anthropic")["content"]) == 2


def test_to_provider_warns_of_what_it_loses():
    with pytest.warns(tw.LossWarning, match="media_dropped.*/parts/1"):
        Message.user_with_parts("Look.", [IMAGE]).to_provider("pawan")


def test_an_error_in_one_item_points_into_that_item():
    with pytest.raises(tw.ProtocolError) as raised:
        Message.from_provider(QUESTION | {"content": 7}, source="openai-chat")
    assert raised.value.path == "/content"


def test_a_stored_time_is_read_as_utc():
    message = Message.from_provider(QUESTION | {"created_at": "2027-01-02T08:00:00+02:00"}, source="bamboo")
    assert message.created_at.isoformat() == "2027-01-02T06:00:00+00:00"
