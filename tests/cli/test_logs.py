"""Saved streams."""

import json
from pathlib import Path

import pytest

import turnwire as tw

from .samples import CHUNKS, PROVIDERS, lines, rows, sse

LOG = sse(*CHUNKS) + "data: [DONE]\n\n"


def test_an_sse_log_converts_as_in_python(run):
    expected = b"".join(tw.StreamTranslator("openai-chat", "anthropic").translate_sse([LOG.encode()]))
    for saved in (LOG, "\ufeff: ping\r\n\r\n" + LOG.replace("\n", "\r\n").rstrip()):
        assert run("convert in --to anthropic", saved).stdout_bytes == expected


@pytest.mark.parametrize("output", ["out", "out.jsonl"])
@pytest.mark.parametrize("format", [*PROVIDERS, "turnwire"])
def test_every_formats_stream_is_detected(run, format, output):
    run(f"convert in --to {format} -o {output}", LOG)
    assert f"from {format} to" in run(f"convert {output} --to openai-chat -o back.sse").stderr
    assert tw.fold_stream(Path("back.sse").read_bytes(), "openai-chat").message.content == "At six."
    assert "  At six." in run(f"show {output}").stdout
    run(f"validate {output}")


def test_bedrock_gets_json_lines(run):
    assert rows(run("convert in --to bedrock", LOG).stdout)[0] == {"messageStart": {"role": "assistant"}}


@pytest.mark.parametrize("saved", [lines(*CHUNKS), json.dumps(CHUNKS, indent=2)])
def test_decoded_events_become_json_lines(run, saved):
    assert rows(run("convert in --to anthropic", saved).stdout)[-1] == {"type": "message_stop"}


def test_a_cut_stream_ends_in_an_error_event(run):
    result = run("convert in --to anthropic", sse(*CHUNKS[:2]), status=3)
    assert "event: error" in result.stdout and "message_stop" not in result.stdout
    assert "the stream ends in an error" in result.stderr


def test_a_bad_event_is_located(run):
    assert "in:3: /choices" in run("convert in --to anthropic", sse(CHUNKS[0], {"choices": 1}), status=1).stderr


def test_a_second_stream_is_not_dropped_in_silence(run):
    assert "in:9: " in run("convert in --to anthropic", LOG * 2, status=1).stderr


@pytest.mark.parametrize("command", ["convert in --to anthropic", "show in"])
@pytest.mark.parametrize("format", [*PROVIDERS, "turnwire"])
def test_two_streams_are_never_merged(run, format, command):
    one = run(f"convert in --to {format} -o one.jsonl", LOG) and Path("one.jsonl").read_text()
    assert "a second stream starts here" in run(command, one * 2, status=1).stderr


def test_a_cut_stream_is_not_merged_with_the_next(run):
    second = [chunk | {"id": "another"} for chunk in CHUNKS]
    assert "a second stream" in run("convert in --to anthropic", sse(*CHUNKS[:2], *second), status=1).stderr


@pytest.mark.parametrize("field", ["content", "reasoning", "reasoning_content"])
def test_a_stream_with_no_id_or_finish_reason_ends_at_its_usage(run, field):
    said = {"id": "", "choices": [{"index": 0, "delta": {field: "Six."}}]}
    usage = {"id": "", "choices": [], "usage": {"prompt_tokens": 3, "completion_tokens": 2}}
    assert "in:5: a second stream" in run("convert in --to anthropic", sse(said, usage, said), status=1).stderr


def test_a_conversations_log_keeps_its_metadata(run):
    tw.Conversation(messages=[tw.Message.user("Tide?")], metadata={"title": "Cork"}).save("log.jsonl")
    assert json.loads(run("convert log.jsonl --to turnwire").stdout)["metadata"] == {"title": "Cork"}
    assert "/metadata" in run("convert log.jsonl --to gemini --strict", status=1).stderr


def test_bare_carriage_returns_are_named(run):
    assert "carriage return" in run("convert in --to gemini", lines(*CHUNKS).replace("\n", "\r"), status=1).stderr
