"""One task, and hundreds of calls."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnwire as tw
from turnwire import Conversation, Message, ToolCall

from .histories import chat, pinned, prose, reply, thought
from .test_prepare import least_budget, size
from .test_thinking import Claude

HEAD = [Message.system("Be brief."), Message.user(prose(3000, "Fix the tides. "))]


def step(number, *thoughts, output=2000):
    call = ToolCall(f"call_{number}", "read", {"n": number})
    return [reply(*thoughts, call), Message.tool_result(call.id, prose(output))]


def task(steps):
    return [*HEAD, *(message for number in range(steps) for message in step(number))]


def is_paired(messages):
    calls = [call.id for message in messages for call in message.tool_calls]
    return sorted(calls) == sorted(result.tool_call_id for message in messages for result in message.results)


def test_old_steps_are_compacted_and_then_left_out():
    some = Conversation(task(30)).prepare(12_000)
    assert some.compacted and not some.left_out
    history = task(400)
    context = Conversation(history).prepare(12_000)
    assert 9000 <= context.tokens <= 12_000 and is_paired(context.messages)
    assert context.messages[:2] == HEAD and context.messages[-8:] == history[-8:]
    assert context.left_out == list(range(2, len(context.left_out) + 2)) and context.compacted


def test_the_least_is_the_task_and_its_newest_step():
    conversation = Conversation(history := task(50))
    assert conversation.prepare(size([*HEAD, *history[-2:]])).messages == [*HEAD, *history[-2:]]
    least = conversation.prepare(least_budget(conversation))
    assert least.messages[:-1] == [*HEAD, history[-2]] and least.compacted == {len(history) - 1: 2}


def test_of_a_newest_step_that_is_too_large_only_the_largest_result_is_compacted():
    calls = [ToolCall(id, "read", {}) for id in "ab"]
    results = [Message.tool_result("a", prose(5000)), Message.tool_result("b", prose(500_000))]
    context = Conversation(history := [*task(3), reply(*calls), *results]).prepare(12_000)
    assert context.compacted == {len(history) - 1: 1} and context.messages[:-1] == history[:-1]
    with pytest.raises(tw.BudgetError):
        Conversation([*history[:-1], pinned(history[-1])]).prepare(12_000)


def test_claude_accepts_the_steps_after_one_that_was_too_large():
    claude, conversation = Claude(), Conversation(HEAD)
    for number, output in enumerate([900, 900, 90_000, 900, 90_000, 90_000, 900, 900]):
        block = claude.think(conversation.prepare(5000).messages)
        conversation = conversation.extended(step(number, block, output=output))
    assert conversation.prepare(5000).messages[-2].reasoning


def test_the_work_is_linear():
    def counted(steps):
        seen = []
        Conversation(task(steps)).prepare(steps * 50, counter=lambda m: seen.append(m) or len(m.content) // 4 + 4)
        return len(seen)

    assert counted(2000) < 4.4 * counted(500)


def test_the_prefix_moves_seldom():
    history = task(300)
    contexts = [Conversation(history[:length]).prepare(40_000).messages for length in range(400, 602, 2)]
    assert 1 <= sum(new[: len(old)] != old for old, new in pairwise(contexts)) <= 8


def test_what_is_pinned_or_said_on_the_way_stays_and_so_does_a_summary():
    history = [Message.auto_summary(prose(2000)), *task(100)]
    history[8] = pinned(history[8])
    history.insert(12, hurry := Message.user("Hurry."))
    history.insert(20, note := Message.system("The wind has turned."))
    messages = Conversation(history).prepare(5000).messages
    assert messages[:7] == [*history[:3], *history[7:9], hurry, note] and is_paired(messages)


def test_a_result_that_comes_late_goes_with_its_call():
    (first, late), second = step("late"), step("second")
    conversation = Conversation([*task(3), first, *second, *step("third"), late])
    assert conversation.prepare(least_budget(conversation)).left_out == list(range(2, 8))


def test_a_long_turn_that_has_closed_keeps_its_question_and_its_end():
    history = [*task(400), reply(prose(1000)), Message.user("Now test it.")]
    context = Conversation(history).prepare(12_000)
    assert context.messages[1].id == HEAD[1].id and context.messages[-8:] == history[-8:]
    assert context.left_out and context.tokens <= 12_000 and is_paired(context.messages)


actions = st.lists(st.sampled_from([*["call"] * 30, "pin", "answer", "summarise", "undo"]), min_size=40, max_size=70)


@given(actions, st.integers(2500, 8000), st.randoms(use_true_random=False))
def test_claude_accepts_every_request_of_a_long_task(actions, budget, random):
    claude, conversation, compressions = Claude(), Conversation([*chat(1)[:-1], HEAD[1]]), []
    for number, action in enumerate(actions):
        if action == "summarise":
            compression = conversation.summarise(lambda old: "So far.", keep_steps=random.randint(1, 4))
            conversation = compression.conversation
            compressions += filter(None, [compression.id])
        elif action == "undo" and compressions:
            conversation = conversation.undo(compressions.pop())
        context = conversation.prepare(budget)
        assert context.tokens == sum(map(tw.estimate_tokens, context.messages)) <= budget and is_paired(
            context.messages
        )
        block = claude.think(context.messages)
        call, result = step(number, block, output=20 if action == "pin" and number < 9 else random.choice([20, 1800]))
        added = [call, pinned(result) if action == "pin" and number < 9 else result]
        conversation = conversation.extended([reply(block, "Done."), HEAD[1]] if action == "answer" else added)


def test_thinking_that_was_written_after_the_cut_stays():
    history = [*HEAD, *(message for number in range(200) for message in step(number, thought(str(number))))]
    contexts = [Conversation(history[:length]).prepare(40_000) for length in range(362, 402, 2)]
    assert sum(bool(context.messages[-2].reasoning) for context in contexts) >= 18


def test_a_summary_inside_the_turn():
    history, given = [*chat(1)[:-1], *task(20)[1:]], []
    compression = Conversation(history).summarise(lambda old: given.extend(old) or "So far.", keep_steps=5)
    system, summary, *rest = compression.conversation.prepare().messages
    assert given == history[1:-10] and (system, summary.content, rest) == (
        history[0],
        "So far.",
        [HEAD[1], *history[-10:]],
    )
    assert compression.conversation.summarise(pytest.fail, keep_steps=5).id is None
    later = compression.conversation.extended(step(20)).summarise(lambda old: str(len(old)), keep_steps=5)
    assert later.conversation.prepare().messages[1].content == "4"  # the summary, the task and one step
    assert compression.conversation.undo(compression.id).messages == history


@pytest.mark.parametrize("options", [{"keep_steps": 0}, {"keep_steps": 2, "keep_turns": 2}])
def test_steps_that_cannot_be_kept(options):
    with pytest.raises(tw.TurnwireError, match="keep_steps"):
        Conversation(task(3)).summarise(pytest.fail, **options)
