"""Files of Ollama, Cohere, Interactions and Claude's clouds."""

import json

import pytest

ASK = {"role": "user", "content": "Tide?"}
INVOKED = {"anthropic_version": "bedrock-2023-05-31", "max_tokens": 9, "messages": [ASK]}
SAID = {
    "type": "message",
    "role": "assistant",
    "content": [{"type": "text", "text": "Noon."}],
    "stop_reason": "end_turn",
}
ANSWER = {"role": "assistant", "content": "Noon."}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("rows", "format"),
    [
        ([{"model": "qwen3", "messages": [ASK], "options": {"seed": 1}}], "ollama"),
        ([{"model": "qwen3", "message": ANSWER, "done": True}], "ollama"),
        ([{"message": ANSWER, "done": False}, {"message": ANSWER, "done": True}], "ollama"),
        ([{"model": "command-r", "messages": [ASK], "documents": ["Noon."]}], "cohere"),
        ([{"id": "r", "message": ANSWER, "finish_reason": "COMPLETE"}], "cohere"),
        ([{"model": "gemini-3", "input": "Tide?", "generation_config": {"seed": 1}}], "gemini-interactions"),
        ([{"model": "gemini-3", "input": [{"type": "user_input", "content": "Tide?"}]}], "gemini-interactions"),
        ([{"status": "completed", "steps": [{"type": "model_output", "content": "Noon."}]}], "gemini-interactions"),
        ([INVOKED], "anthropic-bedrock"),
        ([INVOKED | {"anthropic_version": "vertex-2023-10-16"}], "anthropic-vertex"),
        ([{"messages": [ASK], "options": {"a": "Noon."}, "format": "json"}], "openai-chat"),
        ([{"model": "gpt-5", "messages": [ASK, ANSWER], "documents": ["Noon."], "k": 3}], "openai-chat"),
        ([{"model": "gpt-5", "input": "Tide?"}], "openai-responses"),
    ],
)
def test_detection(run, rows, format):
    assert f"from {format} to" in run("convert in --to gemini --model gemini-3-pro", lines(*rows)).stderr


def test_a_batch_goes_to_invoke_model_and_back(run):
    body = {"model": "gpt-5", "messages": [ASK], "max_completion_tokens": 9}
    line = {"custom_id": "tide0000001", "method": "POST", "url": "/v1/chat/completions", "body": body}
    there = run("convert in --to anthropic-bedrock --model claude-haiku-4-5", lines(line)).stdout
    assert json.loads(there) == {"recordId": "tide0000001", "modelInput": INVOKED}
    assert json.loads(run("convert in --to openai-chat --model gpt-5", there).stdout) == line


def test_the_outcomes_of_an_invoke_model_batch(run):
    rows = [
        {"recordId": "a", "modelInput": INVOKED, "modelOutput": SAID},
        {"recordId": "b", "modelInput": INVOKED, "error": {"errorCode": 400, "errorMessage": "No water."}},
    ]
    assert list(map(json.loads, run("convert in --to anthropic-bedrock", lines(*rows)).stdout.splitlines())) == rows
    for source in ("", "--from anthropic-bedrock"):
        output = run(f"convert in {source} --to anthropic --model claude-haiku-4-5").stdout
        done, failed = (json.loads(line)["result"] for line in output.splitlines())
        assert (done["message"]["content"], failed["error"]["error"]["message"]) == (SAID["content"], "No water.")


def test_a_vertex_batch(run):
    request = INVOKED | {"anthropic_version": "vertex-2023-10-16"}
    rows = lines({"custom_id": "a", "request": request, "response": SAID})
    assert json.loads(run("convert in --to anthropic-vertex", rows).stdout) == json.loads(rows)
    there = json.loads(run("convert in --to anthropic-bedrock").stdout)
    assert there == {"recordId": "a", "modelInput": INVOKED, "modelOutput": SAID}
