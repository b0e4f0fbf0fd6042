"""Without --from."""

import json
import subprocess
import sys

import pytest

import turnwire as tw

from .samples import ANSWER, ASK, PROVIDERS, REPLY, TOOL_LOOP, TRAINING, lines

FORMATS = (*PROVIDERS, "ai-sdk", "ai-sdk-ui", "bamboo", "langchain", "otel", "pawan", "pydantic-ai", "turnwire")
EITHER = {"messages": [ASK], "max_tokens": 5}


def spelled(format, body=TOOL_LOOP):
    return tw.translate_request(body, "openai-chat", format).data


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "bamboo"])
def test_requests_and_message_lists(run, format):
    messages = tw.translate_messages(TOOL_LOOP["messages"], "openai-chat", format).data
    for body in (spelled(format), messages):
        assert f"from {format} to" in run("convert in --to gemini", json.dumps(body)).stderr


def test_a_field_that_one_format_alone_knows_decides_even_when_it_is_false(run):
    body = spelled("bamboo")
    body["messages"][-1]["tool_success"] = False
    assert '"is_error":true' in run("convert in --to anthropic --model claude-sonnet-4-5", lines(body)).stdout


@pytest.mark.parametrize("format", [*PROVIDERS, "turnwire"])
def test_replies(run, format):
    body = tw.translate_response(REPLY, "openai-chat", format).data
    assert f"from {format} to" in run("convert in --to gemini", lines(body, body)).stderr


def test_a_column_does_not_outvote_a_system_prompt(run):
    row = {"system": "Be brief.", "messages": [ASK, ANSWER], "user": "u1", "metadata": {"split": "train"}}
    assert '"systemInstruction"' in run("convert in --to gemini", lines(row, row)).stdout


def test_doubt_that_does_not_matter_is_not_mentioned(run):
    assert "could be" not in run("convert in --to gemini", lines(EITHER)).stderr
    assert "could be" not in run("convert in --to turnwire", lines(TRAINING)).stderr


def test_doubt_that_matters_stops_the_run(run):
    result = run("convert in --to turnwire", lines(EITHER | {"model": "llama"}), status=1)
    assert "could be openai-chat or anthropic, and the outputs differ: pass --from" in result.stderr


def test_a_vendors_model_settles_doubt_with_a_warning(run):
    result = run("convert in --to turnwire", lines(EITHER | {"model": "claude-sonnet-4-5"}))
    assert "warning: in:1: this could be" in result.stderr and "read as anthropic" in result.stderr
    run("convert in --to turnwire --strict", status=1)


CALL = {"id": "c", "type": "function", "function": {"name": "tide", "arguments": "{}"}}


@pytest.mark.parametrize(
    ("messages", "complaint"),
    [
        ([ASK, {"id": "2", "role": "assistant", "content": "Wait.", "toolCalls": [CALL]}], "looks like AG-UI"),
        ([{"role": "user", "content": [{"type": "text", "value": "Tide?"}]}], "looks like a row of LLaMA-Factory"),
        ([{"speaker": "bot", "content": "Noon."}], "no format has messages with the keys `speaker`, `content`"),
        ([{"role": "user", "utterance": "Tide?"}], "/0/utterance: the format is not recognised"),
        ([ASK, ANSWER | {"pluginCalls": [CALL]}], "pass --from openai-chat"),
        ([{"type": "question", "data": {"content": "Tide?"}}], "has nothing of the type 'question'"),
        ([{"role": "user", "parts": [{"type": "text", "text": "Tide?"}, {"type": "chart", "n": 1}]}], "not recognised"),
    ],
)
def test_a_format_that_is_not_recognised_is_refused(run, messages, complaint):
    assert complaint in run("convert in --to gemini", json.dumps(messages), status=1).stderr
    run("show in", status=1)
    run("convert in --to gemini", lines({"messages": messages}), status=1)


def test_a_vendors_asides_do_not_hide_a_format(run):
    asked = {"role": "user", "content": [{"type": "text", "text": "Tide?"}, {"type": "chart_url", "url": "x"}]}
    row = {"messages": [asked, ANSWER | {"country": "IE", "header": {"agent": "curl"}}]}
    assert "from openai-chat to" in run("convert in --to gemini", lines(row)).stderr


def test_detection_loads_few_formats(tmp_path):
    (path := tmp_path / "in.jsonl").write_text(lines({"messages": [ASK, ANSWER | {"country": "IE"}], "split": "a"}))
    code = "import sys; from turnwire.cli import main; from turnwire.mapping.registry import FORMATS as loaded;"
    code += "main(['show', sys.argv[1]], standalone_mode=False); print(*sorted(loaded))"
    output = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert output.splitlines()[-1] == "openai-chat turnwire"


def test_langchain_messages_one_a_line_are_one_conversation(run):
    saved = tw.translate_messages([ASK, ANSWER], "openai-chat", "langchain").data
    assert json.loads(run("convert in --to openai-chat", lines(*saved)).stdout) == [ASK, ANSWER]
