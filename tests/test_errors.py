"""Providers' error bodies, from every format to every other."""

import pickle

import pytest

import turnwire as tw

from .golden import schema_of
from .samples import MODELS, reply
from .support import validator

OPENAI = {"error": {"message": "Slow down", "type": "requests", "param": None, "code": "rate_limit_exceeded"}}
RATE_LIMITS = {
    **dict.fromkeys(["openai-chat", "openai-responses", "deepseek", "vllm"], OPENAI),
    "mistral": {"object": "error", "message": "Slow down", "type": "rate_limited", "code": "1300"},
    "openrouter": {"error": {"code": 429, "message": "Slow down"}},
    "anthropic": {"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}},
    "gemini": {"error": {"code": 429, "message": "Slow down", "status": "RESOURCE_EXHAUSTED"}},
    "bedrock": {"message": "Slow down"},
}


@pytest.mark.parametrize("target", MODELS)
@pytest.mark.parametrize("source", MODELS)
def test_message_status_and_kind_arrive(source, target):
    result = tw.translate_error(RATE_LIMITS[source], source=source, target=target, status=429)
    assert (result.status, result.kind, result.retryable) == (429, "rate_limit", True)
    validator(schema_of(target, "error")).validate(result.data)
    back = tw.translate_error(result.json, source=target, target="turnwire", status=result.status)
    assert (back.data["kind"], back.data["message"]) == ("rate_limit", "Slow down")


@pytest.mark.parametrize(
    ("word", "status", "kind", "retryable"),
    [
        ("invalid_request_error", 400, "invalid_request", False),
        ("authentication_error", 401, "authentication", False),
        ("billing_error", 402, "billing", False),
        ("permission_error", 403, "permission", False),
        ("not_found_error", 404, "not_found", False),
        ("request_too_large", 413, "too_large", False),
        ("rate_limit_error", 429, "rate_limit", True),
        ("api_error", 500, "server", True),
        ("timeout_error", 504, "timeout", True),
        ("overloaded_error", 529, "overloaded", True),
    ],
)
@pytest.mark.parametrize("via", ["openai-chat", "gemini", "bedrock"])
def test_each_kind_survives_another_format(word, status, kind, retryable, via):
    body = {"type": "error", "error": {"type": word, "message": "No"}}
    there = tw.translate_error(body, source="anthropic", target=via)
    assert (there.kind, there.retryable) == (kind, retryable)
    back = tw.translate_error(there.json, source=via, target="anthropic", status=there.status)
    assert (back.data, back.status) == (body, status)


@pytest.mark.parametrize("source", MODELS)
def test_an_error_goes_home_unchanged(source):
    body = RATE_LIMITS[source] | {"trace": "t-1"}
    assert tw.translate_error(body, source=source, target=source, status=429).data == body


@pytest.mark.parametrize("source", MODELS)
def test_an_error_given_as_a_reply_raises(source):
    with pytest.raises(tw.ProviderError) as raised:
        tw.translate_response(
            RATE_LIMITS[source], source=source, target="anthropic" if source == "gemini" else "gemini"
        )
    assert raised.value.error.message == "Slow down"


@pytest.mark.parametrize("source", MODELS)
def test_a_reply_given_as_an_error_raises(source):
    with pytest.raises(tw.ProtocolError):
        tw.translate_error(reply(source), source=source, target="anthropic", status=200)


def test_a_failed_response_is_an_error():
    body = reply("openai-responses") | {"status": "failed", "error": {"code": "server_error", "message": "Broke"}}
    with pytest.raises(tw.ProviderError, match="Broke"):
        tw.translate_response(body, source="openai-responses", target="anthropic")
    assert tw.translate_error(body, source="openai-responses", target="anthropic", status=200).status == 500


def test_gemini_may_wrap_its_error_in_a_list():
    assert tw.translate_error([RATE_LIMITS["gemini"]], source="gemini", target="anthropic").status == 429


def test_bedrocks_clients_get_the_type_in_a_header():
    headers = tw.translate_error(OPENAI, source="openai-chat", target="bedrock").headers
    assert {key.lower(): value for key, value in headers.items()} == {"x-amzn-errortype": "ThrottlingException"}


def test_a_translated_error_pickles():
    result = tw.translate_error(OPENAI, source="openai-chat", target="gemini")
    assert pickle.loads(pickle.dumps(result)) == result
