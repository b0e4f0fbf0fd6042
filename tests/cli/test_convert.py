"""Documents and data sets."""

import codecs
import gzip
import json
from pathlib import Path

import pytest

import turnwire as tw

from .samples import ANSWER, ASK, CHAT, REPLY, TOOL_LOOP, TRAINING, lines, rows

GEMINI_ASK = {"role": "user", "parts": [{"text": "When is high tide?"}]}


def test_a_request_converts_as_in_python_and_losses_are_counted(run):
    result = run("convert in --to anthropic --model claude-sonnet-4-5", json.dumps(TOOL_LOOP, indent=2))
    expected = tw.translate_request(TOOL_LOOP, "openai-chat", "anthropic", model="claude-sonnet-4-5")
    assert json.loads(result.stdout) == expected.data
    assert result.stdout.startswith('{\n  "')
    assert "1  unsupported (behaviour), first at in: /seed" in result.stderr


def test_each_line_is_converted_by_its_own_kind(run):
    error = {"error": {"message": "Slow down.", "type": "rate_limit_error"}}
    request, reply, messages, failure = rows(run("convert in --to gemini", lines(CHAT, REPLY, [ASK], error)).stdout)
    assert request == {"contents": [GEMINI_ASK]}
    assert reply == tw.translate_response(REPLY, "openai-chat", "gemini").data
    assert messages == [GEMINI_ASK]
    assert failure["error"]["status"] == "RESOURCE_EXHAUSTED"


@pytest.mark.parametrize("count", [1, 2])
def test_a_fine_tuning_row_gains_no_turn_and_no_setting(run, count):
    converted = rows(run("convert in --to anthropic", lines(*[TRAINING] * count)).stdout)
    assert converted == [{"system": "Be brief.", "messages": [ASK, ANSWER]}] * count


def test_a_fine_tuning_row_comes_back_from_anthropic(run):
    there = run("convert in --to anthropic", lines(TRAINING, TRAINING)).stdout
    assert rows(run("convert in --to openai-chat", there).stdout) == [TRAINING, TRAINING]
    assert "  Be brief." in run("show in").stdout


def test_as_overrides_what_is_inferred(run):
    sent = json.loads(run("convert in --to anthropic --model claude-sonnet-4-5 --as request", lines(TRAINING)).stdout)
    assert "max_tokens" in sent
    assert "max_tokens" not in json.loads(run("convert in --to anthropic --as transcript", lines(CHAT)).stdout)


@pytest.mark.parametrize("value", ["1.10", "1e400", "9" * 5000, '"\\u00e9 \\ud83d"', "NaN", '{"a": [1.0, "=1"]}'])
def test_columns_keep_their_place_and_spelling(run, value):
    row = f'{{"id":{value},"messages":{json.dumps([ASK, ANSWER])},"metadata":{value}}}\n'
    result = run("convert in --to gemini", row * 2)
    for line in result.stdout.splitlines():
        assert line.startswith(f'{{"id":{value},"contents":') and line.endswith(f',"metadata":{value}}}')
    assert "Kept as columns: id, metadata" in result.stderr


@pytest.mark.parametrize("target", ["gemini", "anthropic", "bedrock", "turnwire"])
def test_a_transcript_keeps_its_model_once(run, target):
    row = {"model": "gpt-4.1", **TRAINING}
    pairs = json.loads(run(f"convert in --to {target} --as transcript", lines(row)).stdout, object_pairs_hook=list)
    assert pairs.count(("model", "gpt-4.1")) == 1


def test_an_unknown_field_of_a_lone_request_is_a_loss_and_no_column(run):
    result = run("convert in --to anthropic", lines(CHAT | {"safe_prompt": True}))
    assert "safe_prompt" not in result.stdout and "/safe_prompt" in result.stderr


def test_a_column_is_never_overwritten(run):
    row = {"instructions": "mine", "contents": "mine", **TRAINING}
    assert "in:1: /contents: " in run("convert in --from openai-chat --to gemini", lines(row, row), status=1).stderr


def test_named_columns_are_converted_in_place(run):
    row = {"chosen": [ASK], "score": 1, "rejected": CHAT}
    result = run("convert in --to gemini --column chosen --column rejected", lines(row))
    assert rows(result.stdout) == [{"chosen": [GEMINI_ASK], "score": 1, "rejected": {"contents": [GEMINI_ASK]}}]


def test_a_log_of_exchanges_is_converted_in_place(run):
    [row] = rows(run("convert in --to gemini", lines({"at": 5, "request": CHAT, "response": REPLY})).stdout)
    assert (row["at"], row["request"], "candidates" in row["response"]) == (5, {"contents": [GEMINI_ASK]}, True)


def test_an_array_of_rows_stays_an_array_unless_the_name_asks_for_lines(run):
    data = json.dumps([{"id": n, "messages": [ASK]} for n in range(300)], indent=1)
    expected = [{"id": n, "contents": [GEMINI_ASK]} for n in range(300)]
    assert json.loads(run("convert in --to gemini", data).stdout) == expected
    run("convert in --to gemini -o out.jsonl")
    assert rows(Path("out.jsonl").read_text()) == expected


def test_a_message_on_each_line_is_one_conversation(run):
    assert json.loads(run("convert in --to gemini", lines(ASK, ANSWER)).stdout)[0] == GEMINI_ASK


def test_a_conversation_log_is_one_conversation(run):
    tw.Conversation.append("log.jsonl", tw.Message.user(ASK["content"]))
    tw.Conversation.append("log.jsonl", tw.Message.assistant(ANSWER["content"]))
    assert json.loads(run("convert log.jsonl --to openai-chat").stdout) == {"messages": [ASK, ANSWER]}


@pytest.mark.parametrize("clean", [lines(CHAT, TRAINING), lines(CHAT), json.dumps(CHAT, indent=2) + "\n"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
        lambda data: codecs.BOM_UTF8 + b"\r\n" + data.rstrip(),
        gzip.compress,
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(run, clean, resave):
    assert run("convert in --to gemini", resave(clean.encode())).stdout == run("convert in --to gemini", clean).stdout


def test_output_is_gzipped_by_its_name(run):
    run("convert in --to gemini -o out.gz", lines(CHAT))
    assert json.loads(gzip.decompress(Path("out.gz").read_bytes())) == {"contents": [GEMINI_ASK]}


def test_strict_refuses_a_loss_unless_it_is_allowed(run):
    seeded = lines(CHAT | {"seed": 1})
    assert "in:1: /seed: unsupported" in run("convert in --to anthropic --strict", seeded, status=1).stderr
    run("convert in --to anthropic --strict --allow unsupported")


def test_verbose_lists_every_loss(run):
    result = run("convert in --to anthropic -v", lines(*[CHAT | {"seed": 1}] * 2))
    assert "in:2: /seed: unsupported (behaviour)" in result.stderr


def test_profiles_apply(run):
    Path("profiles.json").write_text('[{"match": "tiny", "rules": {"default_output_tokens": 77}}]')
    result = run("convert in --to anthropic --model tiny --profiles profiles.json", lines(CHAT))
    assert json.loads(result.stdout)["max_tokens"] == 77


def test_source_model_tells_who_signed(run):
    thought = {"reasoningContent": {"reasoningText": {"text": "Hm.", "signature": "c2lnbmVk"}}}
    turns = [("user", [{"text": "Hi"}]), ("assistant", [thought, {"text": "Yes?"}]), ("user", [{"text": "Go"}])]
    body = lines({"messages": [{"role": role, "content": content} for role, content in turns]})
    command = "convert in --to anthropic --model claude-sonnet-4-5 --source-model"
    assert "c2lnbmVk" in run(f"{command} anthropic.claude-sonnet-4-5", body).stdout
    assert "c2lnbmVk" not in run(f"{command} amazon.nova-pro-v1:0").stdout
