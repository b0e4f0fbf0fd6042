"""The providers' batch files."""

import re

import pytest

import turnwire as tw

from .samples import CHAT, REPLY, lines, rows

CHAT_URL = {"method": "POST", "url": "/v1/chat/completions"}
SLOW_DOWN = {"error": {"message": "Slow down.", "type": "rate_limit_error"}}


def request_line(format):
    body = tw.translate_request(CHAT | {"max_completion_tokens": 99}, "openai-chat", format).data
    return {
        "openai-chat": {"custom_id": "007", **CHAT_URL, "body": body},
        "openai-responses": {"custom_id": "007", "method": "POST", "url": "/v1/responses", "body": body},
        "anthropic": {"custom_id": "007", "params": body},
        "gemini": {"key": "007", "request": body},
        "bedrock": {"recordId": "007", "modelInput": body},
    }[format] | {"split": "test", "response": None}


STYLES = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]


@pytest.mark.parametrize("target", STYLES)
@pytest.mark.parametrize("source", STYLES)
def test_requests_get_the_targets_wrapper(run, source, target):
    result = run(f"convert in --to {target} --model gpt-4.1", lines(request_line(source)))
    assert rows(result.stdout) == [request_line(target)]


OUTCOMES = [
    {"custom_id": "a", "response": {"status_code": 200, "body": REPLY, "request_id": "r"}, "error": None, "id": "b1"},
    {"custom_id": "b", "response": {"status_code": 429, "body": SLOW_DOWN}, "error": None},
    {"custom_id": "c", "response": None, "error": {"code": "batch_expired", "message": "Too late."}},
]


def test_outcomes_return_unchanged_to_their_own_format(run):
    assert rows(run("convert in --to openai-chat", lines(*OUTCOMES)).stdout) == OUTCOMES


def test_outcomes_for_anthropic(run):
    done, failed, expired = rows(run("convert in --to anthropic", lines(*OUTCOMES)).stdout)
    message = tw.translate_response(REPLY, "openai-chat", "anthropic").data
    assert done == {
        "custom_id": "a",
        "result": {"type": "succeeded", "message": message},
        "id": "b1",
        "request_id": "r",
    }
    assert failed["result"] == {"type": "errored", "error": {"type": "error", **SLOW_DOWN}}
    assert expired == {"custom_id": "c", "result": {"type": "expired"}}


@pytest.mark.parametrize("via", STYLES[1:])
def test_outcomes_survive_a_trip_through_each_format(run, via):
    there = run(f"convert in --to {via}", lines(*OUTCOMES)).stdout
    done, failed, expired = rows(run("convert in --to openai-chat", there).stdout)
    assert [line["custom_id"] for line in (done, failed, expired)] == ["a", "b", "c"]
    assert done["response"]["body"]["choices"][0]["message"]["content"] == "At six."
    assert (failed["response"]["status_code"], failed["response"]["body"]["error"]["message"]) == (429, "Slow down.")
    assert expired["error"] or expired["response"]["status_code"] >= 400


def test_an_error_inside_a_success_is_an_error(run):
    line = {"custom_id": "a", "response": {"status_code": 200, "body": SLOW_DOWN}}
    assert rows(run("convert in --to anthropic", lines(line)).stdout)[0]["result"]["type"] == "errored"


def test_pointers_lead_into_the_line(run):
    line = {"custom_id": "a", **CHAT_URL, "body": CHAT | {"seed": 1}}
    assert "in:1: /body/seed" in run("convert in --to anthropic", lines(line)).stderr
    line["body"] = {"messages": 1}
    assert "in:1: /body/messages" in run("convert in --to anthropic", lines(line), status=1).stderr


def test_other_endpoints_are_refused(run):
    line = {"custom_id": "a", "url": "/v1/embeddings", "body": {"model": "m", "input": "text"}}
    assert "in:1: /url: " in run("convert in --to anthropic", lines(line), status=1).stderr


@pytest.mark.parametrize(
    "line",
    [
        {"request": {"contents": [{"role": "user", "parts": [{"text": "Tide?"}]}]}},
        {"modelInput": {"messages": [{"role": "user", "content": [{"text": "Tide?"}]}]}},
    ],
)
def test_a_line_without_an_id_gets_one(run, line):
    written = rows(run("convert in --to openai-chat --model gpt-5", lines(line, line)).stdout)
    assert [(line["custom_id"], line["url"]) for line in written] == [
        (f"request-{n}", "/v1/chat/completions") for n in (1, 2)
    ]


def test_ids_that_the_target_refuses_are_rewritten_and_stay_apart(run):
    body = {"messages": [{"role": "user", "content": "Tide?"}]}
    given = [{"custom_id": id, "body": body} for id in ("a/b", "a.b", "x" * 70, 7, "fine")]
    result = run("convert in --to anthropic --model claude-sonnet-4-5", lines(*given))
    ids = [line["custom_id"] for line in rows(result.stdout)]
    assert len(set(ids)) == 5 and ids[3:] == ["7", "fine"] and all(re.fullmatch(r"[\w-]{1,64}", id) for id in ids)
    assert "3  id_rewritten" in result.stderr
    run("convert in --to anthropic --model claude-sonnet-4-5 --strict", status=1)
