"""The newest Claude models refuse a thinking block unless all before it is as it was when the block was written."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import turnwire as tw
from turnwire import Message, Reasoning, ToolCall
from turnwire.history import BudgetError, Conversation

from .histories import chat, prose, reply, thought, turn


class Claude:
    """Binds each block to the content before it, and to the block before it unless that and all earlier ones went."""

    def __init__(self):
        self.bindings = {}

    def think(self, messages):
        content, previous = [], None
        for message in messages:
            for part in message.parts:
                if type(part) is Reasoning:
                    assert self.bindings[part.text][0] == content
                    assert previous in (None, self.bindings[part.text][1])
                    previous = part.text
                else:
                    content.append((message.role, part))
        block = thought(f"Thought {len(self.bindings)}: {prose(200)}")
        self.bindings[block.text] = content, previous
        return block


actions = st.lists(st.sampled_from([*["call"] * 5, *["answer"] * 4, "summarise", "undo"]), min_size=15, max_size=60)


@given(actions, st.integers(400, 4000), st.randoms(use_true_random=False))
def test_claude_accepts_every_request_of_a_growing_conversation(actions, budget, random):
    claude, conversation, compressions = Claude(), Conversation(chat(0)), []
    with suppress(BudgetError):
        for number, action in enumerate(actions):
            if action == "summarise":
                compression = conversation.summarise(
                    lambda old: f"{len(old)} messages", keep_turns=random.randint(1, 3)
                )
                conversation = compression.conversation
                compressions += filter(None, [compression.id])
            elif action == "undo" and compressions:
                conversation = conversation.undo(compressions.pop(random.randrange(len(compressions))))
            block, length = claude.think(conversation.prepare(budget).messages), random.choice([20, 300, 1800])
            if action == "answer":
                added = [reply(block, prose(length)), Message.user(f"Question {number}")]
            else:
                call = ToolCall(f"call_{number}", "search", {})
                added = [reply(block, call), Message.tool_result(call.id, prose(length))]
            conversation = conversation.extended(added)
    assert claude.bindings


def thinkers(messages):
    return [index for index, message in enumerate(messages) if message.reasoning]


def test_closed_turns_lose_their_thinking_once_the_budget_is_passed():
    conversation = Conversation(chat(3, thinking=True))
    assert conversation.prepare(4000).thinking_dropped == []
    context = conversation.prepare(2700)
    assert context.thinking_dropped == thinkers(conversation.messages) and not thinkers(context.messages)


def test_the_open_turn_keeps_its_thinking_until_the_cut_moves():
    history = chat(20, thinking=True)[:-1]
    steady = Conversation([*history, *turn(20, output=40, thinking=True)[:3]]).prepare(12_000)
    assert steady.compacted and steady.messages[-2].reasoning == "Before call 20"
    moved = Conversation([*history, *turn(20, output=16_000, thinking=True)[:3]]).prepare(12_000)
    assert moved.thinking_dropped[-1] == len(history) + 1 and not thinkers(moved.messages)


def test_thinking_can_be_kept_for_models_that_do_not_check():
    history = chat(3, thinking=True)
    context = Conversation(history).prepare(2700, keep_thinking=True)
    assert context.compacted and not context.thinking_dropped and thinkers(context.messages) == thinkers(history)


def test_other_vendors_reasoning_stays():
    history = [*chat(3), reply(thought(issuer="google"), "Noon."), Message.user("Sure?")]
    assert Conversation(history).prepare(2700).messages[-2] == history[-2]


def test_thinking_that_came_back_in_a_carrier_is_claudes_too():
    response = tw.Response([tw.Choice(reply(thought(), "Noon."), tw.Finish("stop"))])
    echoed = Message.from_provider(tw.encode_response(response, "gemini").data["candidates"][0]["content"], "gemini")
    assert echoed.parts[0].signature.issuer == "carrier"
    assert Conversation([*chat(3), echoed, Message.user("Sure?")]).prepare(2700).thinking_dropped == [14]


def test_a_summary_makes_earlier_thinking_stale_and_not_later_thinking():
    history = chat(3, thinking=True)
    compression = Conversation(history).summarise(lambda old: "Tides.", keep_turns=2)
    assert compression.stale_thinking == [11, 13] == compression.conversation.prepare().thinking_dropped
    assert compression.conversation.messages[10:] == history[9:]
    later = reply(thought(), "Noon.")
    assert compression.conversation.extended([later, Message.user("Sure?")]).prepare().messages[-2] == later
    assert compression.conversation.undo(compression.id).prepare().messages == history


@pytest.mark.parametrize("edit", [{"compressed": True}, {"compression_level": 1}])
def test_an_edit_by_the_caller_makes_thinking_stale(edit):
    history = [Message.user(prose(4000)), *turn(0, thinking=True), *turn(1, thinking=True)[:3]]
    history[0] = replace(history[0], **edit)
    assert Conversation(history).prepare().thinking_dropped == [2, 4]
    history[-1] = replace(history[-1], **edit)
    assert Conversation(history).prepare().thinking_dropped == [2, 4, 6]
