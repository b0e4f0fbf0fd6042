"""The session logs of coding agents."""

import json

import pytest

import turnwire as tw

CLAUDE = "claude-sonnet-4-5"


def line(id, parent, content, reply=None, **more):
    message = {"role": "assistant", "id": reply, "model": CLAUDE} if reply else {"role": "user"}
    return {"type": message["role"], "uuid": id, "parentUuid": parent, "message": message | {"content": content}} | more


def call(id):
    return [{"type": "tool_use", "id": id, "name": "Read", "input": {}}]


def result(id):
    return [{"type": "tool_result", "tool_use_id": id, "content": id.upper()}]


def gist(lines, source="claude-code"):
    return [
        " ".join(getattr(part, "text", None) or getattr(part, "output", None) or part.id for part in message.parts)
        for message in tw.decode_messages(lines, source)
    ]


ASK = line("1", None, "Tide?")


def test_parallel_calls_are_one_reply_however_their_lines_branch_and_interleave():
    lines = [ASK, line("2", "1", call("a"), "m"), line("3", "2", result("a")), line("4", "2", call("b"), "m")]
    lines += [line("5", "4", result("b")), line("6", "5", "Six.", "n")]
    assert gist(lines) == ["Tide?", "a b", "A B", "Six."]


def test_sub_agents_rewinds_and_the_programs_own_lines_are_left_out():
    lines = [
        line("0", None, "A note.", isMeta=True),
        line("1", "0", "Tide?"),
        line("2", "1", call("a"), "m"),
        line("3", "2", result("a")),
        line("4", "1", "API Error: 529", "e", isApiErrorMessage=True),
        line("5", "4", "<command-name>/model</command-name>"),
        line("6", "5", "Six.", "n"),
        line("7", None, "Search.", isSidechain=True),
    ]
    assert gist(lines) == ["Tide?", "Six."]
    assert gist(lines[-1:]) == ["Search."]


def test_the_thread_goes_on_across_a_compaction_and_a_gap():
    boundary = {"type": "system", "uuid": "3", "parentUuid": None, "logicalParentUuid": "2"}
    lines = [ASK, line("2", "1", "Six.", "m"), boundary, line("4", "3", "Summary."), line("5", "lost", "Bye.", "n")]
    assert gist(lines + lines[:2]) == ["Tide?", "Six.", "Summary.", "Bye."]


def test_what_the_user_typed_meanwhile_and_the_tools_are_kept():
    typed = {
        "type": "attachment",
        "uuid": "2",
        "parentUuid": "1",
        "attachment": {"type": "queued_command", "prompt": "Cork."},
    }
    tool = {"schema": {"name": "Read", "description": "Read a file.", "input_schema": {"type": "object"}}}
    lines = [ASK, typed, line("3", "2", "Six.", "m"), {"type": "attachment", "attachment": {"tools": [tool]}}]
    assert gist(lines) == ["Tide?", "Cork.", "Six."]
    assert [tool.name for tool in tw.decode_request(lines, "claude-code").tools] == ["Read"]


def test_a_log_is_taken_as_it_is_saved_and_a_fault_points_to_its_line():
    text = "\r\n".join(map(json.dumps, [{"type": "summary"}, ASK, line("2", "1", [{"type": "text", "text": 6}], "m")]))
    with pytest.raises(tw.ProtocolError, match="/2/message/content/0/text"):
        tw.decode_messages(text, "claude-code")


def item(role, text):
    return {
        "type": "response_item",
        "payload": {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]},
    }


def test_turns_that_codex_rolled_back_are_left_out():
    back = {"type": "event_msg", "payload": {"type": "thread_rolled_back", "num_turns": 1}}
    snapshot = {"type": "response_item", "payload": {"type": "ghost_snapshot"}}
    lines = [item("user", "A"), item("assistant", "B"), item("user", "C"), item("assistant", "D"), back, snapshot]
    assert gist([*lines, item("user", "E")], "codex") == ["A", "B", "E"]


def test_codexs_oldest_logs_hold_bare_items():
    lines = [
        {"id": "s", "timestamp": "t", "instructions": None},
        {"record_type": "state"},
        item("user", "A")["payload"],
    ]
    assert gist(lines, "codex") == ["A"]


def test_a_signature_goes_only_to_the_vendor_of_the_lines_model():
    thought = line("2", "1", [{"type": "thinking", "thinking": "Hm.", "signature": "SEAL"}, *call("a")], "m")
    lines = [ASK, thought, line("3", "2", result("a"))]
    assert b"SEAL" in tw.translate_request(lines, "claude-code", "anthropic", model=CLAUDE).json
    thought["message"]["model"] = "deepseek-chat"
    assert b"SEAL" not in tw.translate_request(lines, "claude-code", "anthropic", model=CLAUDE).json
