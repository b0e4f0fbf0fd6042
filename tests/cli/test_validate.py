import json
from pathlib import Path

import pytest

import turnwire as tw

from .samples import ANSWER, ASK, CHAT, PROVIDERS, REPLY, TOOL_LOOP, TRAINING, lines


@pytest.mark.parametrize("format", [*PROVIDERS, "mistral", "ai-sdk", "bamboo", "pawan", "turnwire"])
def test_what_we_write_is_valid(run, format):
    converted = run(f"convert in --to {format}", lines(TOOL_LOOP, {"id": 1, **TRAINING}, [ASK, ANSWER])).stdout
    assert run(f"validate in --from {format}", converted).output == "Checked 3 records: 0 problems\n"


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        ({"role": "user"}, "/messages/0: missing `content`"),
        ({"role": "user", "content": 1}, "/messages/0/content: expected string or array, got 1"),
        ({"role": "x" * 999, "content": "Hi"}, "/messages/0/role: expected 'user' or 'assistant'"),
        ({"role": "user", "content": [{"type": "text", "text": []}]}, "/messages/0/content/0/text: expected string"),
        ({"role": "user", "content": [{"type": "txt"}]}, "/messages/0/content/0/type: expected 'text' or 'image'"),
        ({"role": "user", "content": "Hi", "mood": None}, "/messages/0/mood: unknown field"),
    ],
)
def test_a_schema_fault_is_one_short_located_line(run, message, fault):
    request = {"model": "claude-sonnet-4-5", "max_tokens": 5, "messages": [message]}
    [line] = run("validate in --from anthropic", lines(request), status=1).stdout.splitlines()
    assert line.startswith(f"in:1: {fault}") and len(line) < 200


def test_it_says_what_the_provider_would_refuse(run):
    interrupted = TOOL_LOOP | {"messages": [*TOOL_LOOP["messages"][:-1], ASK]}
    result = run("validate in", lines(CHAT, interrupted, REPLY), status=1)
    assert result.stdout.startswith(
        "in:2: /messages/2/tool_calls/1: gpt-4.1 would refuse or ignore this (result_added)"
    )
    assert result.stderr == "Checked 3 records: 1 problem\n"


def test_a_request_without_a_model_is_checked_too(run):
    orphan = {"contents": [{"role": "user", "parts": [{"functionResponse": {"name": "f", "response": {}}}]}]}
    assert "result_orphaned" in run("validate in", lines(orphan), status=1).stdout


def test_a_named_schema_checks_whole_records(run):
    good = json.loads(tw.translate_messages([ASK], "openai-chat", "turnwire").json)[0]
    bad = {"role": "tool", "parts": [{"type": "tool_result", "output": ""}]}
    result = run("validate in --schema message", lines(good, bad), status=1)
    assert result.stdout == "in:2: /parts/0: missing `tool_call_id`\n"
    run("validate in --schema messages", json.dumps([good]))
    run("validate in --schema nothing", status=2)


def test_a_bad_line_or_file_does_not_stop_the_rest(run):
    Path("other").write_text(lines(CHAT, {"messages": 1}))
    result = run("validate in missing other", lines(CHAT) + "{oops\n", status=1)
    assert [line.split(": ")[0] for line in result.stdout.splitlines()] == ["in:2", "missing", "other:2"]
