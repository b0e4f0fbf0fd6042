"""Rows spread over columns, folders, large arrays and Parquet."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from turnwire.datasets import inputs

from .samples import ANSWER, ASK, lines, rows

HUMAN, GPT = {"from": "human", "value": ASK["content"]}, {"from": "gpt", "value": ANSWER["content"]}
WRONG = {"role": "assistant", "content": "Never."}
RESULT = {"role": "tool", "content": "06:12"}


def calling(**arguments):
    call = {"type": "function", "function": {"name": "tide", "arguments": arguments}}
    return {"role": "assistant", "content": "", "tool_calls": [call]}


def tool(**properties):
    return {
        "type": "function",
        "function": {"name": "tide", "parameters": {"type": "object", "properties": properties}},
    }


@pytest.mark.parametrize(
    "row",
    [
        {"conversations": [HUMAN, GPT]},
        {"conversations": [HUMAN, GPT | {"text": ANSWER["content"], "markdown": None}]},
        {"conversations": [ASK, ANSWER]},
        {"conversation": [ASK, ANSWER]},
        {"messages": [HUMAN, GPT]},
        {"instruction": ASK["content"], "input": "", "output": ANSWER["content"]},
        {"instruction": ASK["content"], "context": "", "response": ANSWER["content"]},
    ],
)
def test_a_row_is_detected_and_keeps_its_columns(run, row):
    for saved in (lines(row | {"id": 7}), json.dumps(row | {"id": 7})):
        assert rows(run("convert in --to openai-chat", saved).stdout) == [{"messages": [ASK, ANSWER], "id": 7}]


@pytest.mark.parametrize(
    "row",
    [
        {"prompt": [ASK], "chosen": [ANSWER], "rejected": [WRONG]},
        {"prompt": ASK["content"], "chosen": ANSWER["content"], "rejected": "Never."},
        {"prompt": ASK["content"], "chosen": [ANSWER], "rejected": [WRONG]},
        {"instruction": ASK["content"], "chosen": ANSWER["content"], "rejected": "Never."},
        {"conversations": [HUMAN], "chosen": GPT, "rejected": {"from": "gpt", "value": "Never."}},
    ],
)
def test_preferences_go_to_any_format_and_back(run, row):
    expected = [{"prompt": [ASK], "chosen": [ANSWER], "rejected": [WRONG], "id": 7}]
    for format in ("gemini", "openai-responses", "sharegpt"):
        there = run(f"convert in --to {format}", lines(row | {"id": 7})).stdout
        assert rows(run("convert in --to huggingface", there).stdout) == expected
    assert rows(there)[0]["chosen"] == GPT


def test_calls_and_results_pair_across_columns(run):
    row = {"prompt": [ASK, calling(port="Cork")], "chosen": [RESULT, ANSWER], "rejected": [RESULT, WRONG]}
    (written,) = rows(run("convert in --to anthropic --strict", lines(row)).stdout)
    id = written["prompt"][1]["content"][0]["id"]
    assert [written[key][0]["content"][0]["tool_use_id"] for key in ("chosen", "rejected")] == [id, id]
    assert "in:1, rejected, huggingface transcript" in run("show in").stdout


def test_a_completion_keeps_its_column_unless_a_transcript_is_asked_for(run):
    row = {"prompt": [ASK], "completion": [ANSWER], "label": True}
    assert rows(run("convert in --to anthropic", lines(row)).stdout) == [row]
    assert rows(run("convert in --to anthropic --as transcript").stdout) == [{"messages": [ASK, ANSWER], "label": True}]


def test_whole_conversations_are_converted_each_in_its_column(run):
    row = {"prompt": "Tide?", "chosen": [ASK, ANSWER], "rejected": [ASK, WRONG], "messages": [ASK, ANSWER]}
    (written,) = rows(run("convert in --to sharegpt", lines(row)).stdout)
    assert (written["prompt"], written["chosen"], written["messages"]) == ("Tide?", [HUMAN, GPT], [HUMAN, GPT])


def test_a_prompt_beside_the_whole_conversation_is_a_column(run):
    row = {"prompt": [ASK], "messages": [ASK, ANSWER]}
    assert rows(run("convert in --to sharegpt", lines(row)).stdout) == [
        {"prompt": [ASK], "conversations": [HUMAN, GPT]}
    ]


def test_a_fault_points_into_its_own_column(run):
    row = {"prompt": [ASK], "chosen": [ANSWER], "rejected": [{"role": "pirate", "content": ""}]}
    assert "in:1: /rejected/0/role" in run("convert in --to gemini", lines(row), status=1).stderr


def test_paths_of_images_stay_in_their_column_where_the_target_takes_none(run):
    row = {"messages": [ASK | {"content": "<image>Tide?"}, ANSWER], "images": ["quay.png"]}
    result = run("convert in --to anthropic", lines(row))
    assert rows(result.stdout)[0]["images"] == ["quay.png"] and "media_dropped" in result.stderr


def test_the_path_of_an_image_is_not_taken_for_its_data(run):
    row = {"messages": [ASK | {"content": [{"type": "image", "image": "quay.png"}]}, ANSWER]}
    assert rows(run("convert in --to sharegpt", lines(row)).stdout)[0]["images"] == ["quay.png"]


def test_padding_that_was_exported_to_json_is_removed(run):
    row = {"messages": [ASK, ANSWER], "tools": [tool(port={"type": "string"}, day=None)]}
    assert "null" not in run("convert in --to anthropic", lines(row)).stdout


def test_a_folder_of_logs_becomes_one_data_set(run):
    said = [{"type": m["role"], "sessionId": "s", "message": m} for m in (ASK, ANSWER)]
    Path("logs/deep").mkdir(parents=True)
    Path("logs/a.jsonl").write_text(lines({"type": "new-kind"}, *said) + '{"type": "us')
    Path("logs/deep/b.jsonl").write_text(lines(*({"type": "response_item", "payload": m} for m in (ASK, ANSWER))))
    Path("logs/empty.jsonl").write_text(lines({"type": "summary", "leafUuid": "1"}))
    Path("logs/history.jsonl").write_text(lines({"display": "Tide?"}))
    said = run("convert logs --to sharegpt -o logs/train.jsonl").stderr
    assert rows(Path("logs/train.jsonl").read_text()) == [{"conversations": [HUMAN, GPT]}] * 2
    assert all(words in said for words in ("last line is skipped", "holds no conversation", "history.jsonl"))
    assert "claude-code transcript" in run("show logs").stdout
    run("convert logs --to codex", status=2)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_large_array_is_streamed_as_it_was_spelled(run, monkeypatch, indent):
    monkeypatch.setattr(inputs, "SMALL_INPUT", 500)
    monkeypatch.setattr(inputs, "BLOCK_SIZE", 61)
    text = json.dumps([{"conversations": [HUMAN, GPT], "é]": 1.5}] * 9000, indent=indent, ensure_ascii=False)
    text = "\ufeff" + text.replace("1.5", "1.50")
    written = run("convert in --to huggingface -j 1", text).stdout
    assert json.loads(written) == [{"messages": [ASK, ANSWER], "é]": 1.5}] * 9000 and written.count("1.50") == 9000
    assert "in: /20: malformed" in run("validate in", text[: len(text) * 41 // 18000], status=1).stdout


def test_arrows_padding_reaches_neither_a_schema_nor_arguments(run):
    given = [{"messages": [ASK, calling(**{key: "a"})], "tools": [tool(**{key: {"type": "string"}})]} for key in "xy"]
    pq.write_table(pa.Table.from_pylist([row | {"score": None} for row in given]), "in.parquet")
    assert rows(run("convert in.parquet --to huggingface").stdout) == [row | {"score": None} for row in given]


def test_parquet_returns_every_value(run):
    given = [
        {"messages": [ASK, calling(day=None, at={})], "tools": [tool(day={"default": None})], "n": 1, "m": {"a": None}},
        {"messages": [ASK, calling(port=[1, "a"]), RESULT], "n": 0.5, "m": {"b": 2**70}},
    ]
    run("convert in --to huggingface -o out.parquet", lines(*given))
    assert rows(run("convert out.parquet --to huggingface").stdout) == given
    assert pq.read_table("out.parquet").to_pylist()[1]["messages"][0]["content"] == ASK["content"]


def test_columns_keep_their_types_from_parquet_to_parquet(run):
    row = {
        "messages": [ASK],
        "at": datetime(2026, 5, 4, tzinfo=UTC),
        "chart": {"bytes": b"\x89P"},
        "fee": Decimal("1.50"),
    }
    pq.write_table(pa.Table.from_pylist([row]), "in.parquet")
    run("convert in.parquet --to anthropic -o out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == [row]


def test_damaged_parquet_is_named(run):
    assert "cannot read it as Parquet" in run("show in", b"PAR1 and no more", status=1).stderr


@pytest.mark.parametrize("as_span", [False, True])
def test_a_spans_attributes_are_a_transcript_and_keep_the_others(run, as_span):
    said = {
        role: json.dumps([{"role": role, "parts": [{"type": "text", "content": role}]}])
        for role in ("user", "assistant")
    }
    given = {"gen_ai.input.messages": said["user"], "gen_ai.output.messages": said["assistant"], "server.port": 443}
    wanted = {"messages": [{"role": role, "content": role} for role in said], "server.port": 443}
    if as_span:
        given, wanted = ({"name": "chat", "attributes": attributes} for attributes in (given, wanted))
    assert json.loads(run("convert in --to openai-chat", json.dumps(given)).stdout) == wanted


def test_a_column_may_hold_its_turns_as_json_text(run):
    asked, good, bad = ({"from": who, "value": text} for who, text in [("human", "Q"), ("gpt", "A"), ("gpt", "B")])
    for row in (
        {"conversations": [asked], "chosen": good, "rejected": bad},
        {"messages": [{"role": "user", "content": "é"}, {"role": "assistant", "content": "A"}]},
    ):
        plain, spelled = json.dumps(row), json.dumps({key: json.dumps(value, indent=1) for key, value in row.items()})
        assert run("convert in --to anthropic", spelled).stdout == run("convert in --to anthropic", plain).stdout


def test_a_prompt_that_quotes_turns_stays_text(run):
    quoted = json.dumps([{"role": "user", "content": "Q"}])
    row = json.loads(run("convert in --to openai-chat", json.dumps({"prompt": quoted, "completion": "A"})).stdout)
    assert json.dumps(quoted) in json.dumps(row)


def test_a_null_conversation_is_named(run):
    row = {"instruction": None, "output": "A"}
    assert "/instruction: it is null" in run("convert in --to huggingface", json.dumps(row), status=1).stderr


def test_words_that_are_stored_as_binary_are_refused_and_not_read_as_base64(run):
    pq.write_table(pa.table({"messages": [[{"role": "user", "content": b"Tide?"}]]}), "in.parquet")
    assert "content' is binary" in run("convert in.parquet --to anthropic", status=1).output
