import asyncio
import copy
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnwire as tw
from turnwire import Message, TurnwireError
from turnwire.history import Conversation

from .histories import chat, histories, pinned, turn


def count(messages):
    return f"{len(messages)} messages"


async def count_later(messages):
    await asyncio.sleep(0)
    return count(messages)


def summaries(conversation):
    return [message.content for message in conversation.prepare().messages if message.is_auto_summary()]


def test_covered_messages_stay_stored_and_the_summary_is_sent_in_their_place():
    history, given = chat(3), []
    compression = Conversation(history).summarise(lambda old: given.extend(old) or "Tides.", keep_turns=2)
    stored = compression.conversation.messages
    assert given == history[1:9]
    assert compression.covered == list(range(2, 10))
    assert [(m.id, m.parts) for m in stored[2:10]] == [(m.id, m.parts) for m in given]
    assert {(m.compressed, m.compressed_by_event_id) for m in stored[2:10]} == {(True, compression.id)}
    assert compression.conversation.prepare().messages == [history[0], stored[1], *history[9:]]
    sent = tw.encode_request(tw.Request(stored), "anthropic", model="claude-sonnet-4-5")
    assert [block["text"] for block in sent.data["system"]] == ["Be brief.", "Tides."]


def test_a_new_summary_is_made_from_the_previous_one_and_replaces_it():
    first = Conversation(chat(2)).summarise(count).conversation.extended(turn(2)[1:] + turn(3))
    second = first.summarise(lambda old: f"{old[0].content}, and {len(old) - 1} more").conversation
    assert summaries(second) == ["8 messages, and 4 more"]


@given(histories(), st.integers(1, 3))
def test_summarising_spares_what_is_protected_and_can_be_undone(generated, keep_turns):
    history, open_turn = generated
    compression = Conversation(history).summarise(count, keep_turns=keep_turns)
    live = [message for message in compression.conversation.messages if not message.compressed]
    for index, message in enumerate(history):
        if index >= open_turn or message.never_compress or (message.role == "system" and not message.is_auto_summary()):
            assert message in live
    calls = [call.id for message in live for call in message.tool_calls or ()]
    assert calls == [result.tool_call_id for message in live for result in message.results]
    undone = compression.conversation.undo(compression.id) if compression.id else compression.conversation
    assert undone == Conversation(history)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_compressions_can_be_undone_in_any_order_after_a_reload(order, tmp_path):
    history, ids = chat(4), []
    conversation = Conversation(history)
    for keep_turns in (4, 3, 2):
        compression = conversation.summarise(count, keep_turns=keep_turns)
        conversation = compression.conversation
        ids.append(compression.id)
    conversation.save(tmp_path / "chat.json")
    conversation = Conversation.load(tmp_path / "chat.json")
    for number in order:
        assert len(summaries(conversation)) == 1
        conversation = conversation.undo(ids[number])
        with pytest.raises(TurnwireError, match="no message is covered"):
            conversation.undo(ids[number])
    assert conversation.messages == history


@pytest.mark.parametrize("summariser", [count, count_later])
def test_summarising_asynchronously(summariser):
    assert summaries(asyncio.run(Conversation(chat(2)).asummarise(summariser)).conversation) == ["8 messages"]


@pytest.mark.parametrize(
    ("summariser", "error", "words"),
    [
        (lambda old: old.clear() or 1 / 0, ZeroDivisionError, "division"),
        (lambda old: None, TurnwireError, "returned 'None'"),
        (lambda old: " \n", TurnwireError, "must return"),
        (count_later, TurnwireError, "asummarise"),
    ],
)
def test_a_failed_summariser_changes_nothing(summariser, error, words):
    conversation = Conversation(chat(2))
    before = copy.deepcopy(conversation)
    with pytest.raises(error, match=words):
        conversation.summarise(summariser)
    assert conversation == before


@pytest.mark.parametrize("history", [[], chat(0), [*map(pinned, turn(0)), Message.user("And now?")]])
def test_the_summariser_is_not_called_for_nothing(history):
    compression = Conversation(history).summarise(pytest.fail)
    assert compression.id is None and compression.conversation.messages == history


def test_the_open_turn_cannot_be_summarised():
    with pytest.raises(TurnwireError, match="at least 1"):
        Conversation(chat(2)).summarise(count, keep_turns=0)
