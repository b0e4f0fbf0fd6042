"""Providers' error bodies, from every format to every other."""

import json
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


def said(message, **more):
    return {"error": {"message": message, **more}}


@pytest.mark.parametrize("source", ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"])
@pytest.mark.parametrize(
    "body",
    [
        {"code": "bad-port", "error": "No such port"},
        {"error": "Bad Request", "message": "No such port", "statusCode": 400},
        {"Message": "No such port"},
        {"detail": [{"loc": ["body"], "msg": "No such port"}]},
        {"errors": [{"code": 7003, "message": "No such port"}], "success": False},
        {"error": {"error": {"message": "No such port", "code": {"odd": 1}}}},
        [{"error": {"code": 3, "message": "No such port"}}],
        {"trouble": "No such port"},
        ["No such port"],
        b"<h1>No such port</h1>",
    ],
    ids=str,
)
def test_the_message_is_kept_in_any_shape(body, source):
    error = tw.translate_error(body, source, "anthropic", status=400)
    assert "No such port" in error.data["error"]["message"] and not error.retryable


OVERFLOWS = [
    (400, said("the request exceeds the available context size, try increasing it")),
    (500, said("Context size has been exceeded.", type="server_error")),
    (400, said("Too much.", type="exceed_context_size_error", code=400)),
    (400, {"code": "invalid-argument", "error": "This model's maximum prompt length is 9 but the request has 12"}),
    (400, said("Please reduce the length of the messages or completion.")),
    (400, said("Your request exceeded model token limit: 9")),
    (400, said("The input (12 tokens) is longer than the model's context length (9 tokens).")),
    (400, said("The decoder prompt (length 12) is longer than the maximum model length of 9.")),
    (400, said("input length and `max_tokens` exceed context limit: 8 + 4 > 9")),
    (400, said("prompt token count of 12 exceeds the limit of 9")),
    (400, said("Range of input length should be [1, 9]")),
    (400, {"message": "Number of input tokens exceeds maximum length."}),
    (400, said("The input token count is 12 but model only supports up to 9.")),
    (400, said("The model is loaded with context length of only 9 tokens.")),
    (413, {"message": "too many tokens: size limit exceeded"}),
]
COMPACTS_ON = {
    "anthropic": b"prompt is too long",
    "openai-responses": b'"code":"context_length_exceeded"',
    "openai-chat": b'"code":"context_length_exceeded"',
    "gemini": b"exceeds the maximum number of tokens",
    "bedrock": b"Input is too long",
}


@pytest.mark.parametrize("target", COMPACTS_ON)
@pytest.mark.parametrize(("status", "body"), OVERFLOWS, ids=str)
def test_an_overflow_reaches_each_client_in_its_own_words(status, body, target):
    error = tw.translate_error(body, "vllm", target, status=status)
    assert (error.kind, error.status, error.retryable) == ("context_length", 400, False)
    assert COMPACTS_ON[target] in error.json
    stream = tw.StreamTranslator("vllm", target)
    last = stream.feed_sse(b"event: error\ndata: %b\n\n" % json.dumps(body).encode()).split(b"data:")[-1]
    assert COMPACTS_ON[target] in last


@pytest.mark.parametrize("format", ["anthropic", "openai-responses"])
def test_a_compatible_servers_overflow_is_reworded_for_its_own_format(format):
    body = {"type": "error", **said("Your request exceeded model token limit", type="invalid_request_error")}
    assert COMPACTS_ON[format] in tw.translate_error(body, format, format, status=400).json
    assert COMPACTS_ON[format] in tw.StreamTranslator(format, format).feed_sse(
        b"data: %b\n\n" % json.dumps(body).encode()
    )


@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (429, {"message": "Too many tokens, please wait before trying again."}, "rate_limit"),
        (400, said("max_tokens: 9000 > 8192, the maximum allowed number of output tokens"), "invalid_request"),
        (429, said("Your account is suspended.", type="exceeded_current_quota_error"), "billing"),
        (429, said("Insufficient balance or no resource package.", code="1113"), "billing"),
        (400, said("No.", status="INVALID_ARGUMENT", details=[{"reason": "API_KEY_INVALID"}]), "authentication"),
        (413, said("Request too large on tokens per minute", code="rate_limit_exceeded"), "too_large"),
        (429, said("Request too large for gpt-4o on tokens per min", code="rate_limit_exceeded"), "too_large"),
        (None, said("Too many tokens per day, please wait before trying again."), "rate_limit"),
        (400, said("too many tokens: max tokens is above the maximum output for this model"), "invalid_request"),
        (400, said("Unknown parameter: 'context_window'."), "invalid_request"),
        (429, said("No more this week.", type="usage_limit_reached"), "billing"),
        (None, said("No.", code=3), "invalid_request"),
        *((None, said("No.", code=code), "invalid_request") for code in ("bio_policy", "empty_image_file")),
    ],
    ids=str,
)
def test_only_what_may_pass_is_retryable(status, body, kind):
    error = tw.translate_error(body, "vllm", "anthropic", status=status)
    assert (error.kind, error.retryable) == (kind, kind == "rate_limit")


@pytest.mark.parametrize(
    ("body", "headers", "seconds"),
    [
        (said("Slow down.", details=[{"@type": "google.rpc.RetryInfo", "retryDelay": "6.2s"}]), {}, 7),
        (said("Please try again in 1m30.5s. See the manual."), {}, 91),
        (said("Please try again in 20ms."), {}, 1),
        (said("Please retry after 12 seconds."), {}, 12),
        (said("Please wait 23 seconds before retrying."), {}, 23),
        (said("No."), {"Retry-After": "Mon, 04 Jan 2027 18:00:30 GMT", "Date": "Mon, 04 Jan 2027 18:00:00 GMT"}, 30),
        (said("No."), {"Retry-After": "Sun, 06 Nov 1994 08:49:37 GMT"}, 0),
        (said("Slow down."), {"Retry-After": "30"}, 30),
        (said("Slow down."), {"Retry-After": "30", "retry-after-ms": "2500"}, 3),
    ],
)
def test_a_delay_reaches_the_header_and_geminis_details(body, headers, seconds):
    error = tw.translate_error(body, "vllm", "gemini", status=429, headers=headers)
    assert error.headers == {"retry-after": str(seconds)}
    assert error.data["error"]["details"][0]["retryDelay"] == f"{seconds}s"


def test_a_delay_in_mid_stream_is_worded_as_codex_reads_it():
    body = said("Slow down.", code=429, details=[{"retryDelay": "5s"}])
    *_, failed = tw.StreamTranslator("gemini", "openai-responses").translate([body])
    assert failed["response"]["error"] == {
        "message": "Slow down. Please try again in 5s.",
        "code": "rate_limit_exceeded",
    }


@pytest.mark.parametrize("target", COMPACTS_ON)
def test_a_code_arrives_or_is_reported(target):
    error = tw.translate_error(said("No.", code="content_policy_violation"), "vllm", target, status=400)
    assert (b"content_policy_violation" in error.json) == (target not in ("anthropic", "bedrock")) != bool(error.losses)


def test_bedrock_names_its_error_in_a_header():
    headers = {"X-Amzn-ErrorType": "ModelNotReadyException:http://internal.amazon.com/"}
    assert tw.translate_error({"message": "Wait"}, "bedrock", "gemini", headers=headers).kind == "rate_limit"


@pytest.mark.parametrize("ending", [b"", b"\n", b"\n\n", b"\ndata: {}\n\n"])
@pytest.mark.parametrize("indent", [None, 2])
def test_an_error_outside_any_event_fails_the_stream(indent, ending):
    log = b'data: {"candidates":[]}\n\n' + json.dumps(RATE_LIMITS["gemini"], indent=indent).encode() + ending
    stream = tw.StreamTranslator("gemini", "openai-chat")
    assert b"Slow down" in b"".join(stream.translate_sse(log[at : at + 1] for at in range(len(log))))
    assert stream.error.status == 429


@pytest.mark.parametrize("source", ["vllm", "openai-responses", "anthropic", "gemini", "bedrock"])
@pytest.mark.parametrize(
    "event",
    [
        {"object": "error", "message": "Broke", "code": 500},
        {"error": "Broke"},
        {"base_resp": {"status_code": 1013, "status_msg": "Broke"}},
    ],
    ids=str,
)
def test_an_event_in_another_shape_of_error_fails_the_stream(source, event):
    stream = tw.StreamTranslator(source, "cohere")
    stream.feed_sse(b"data: %b\n\ndata: [DONE]\n\n" % json.dumps(event).encode())
    assert stream.error.message == "Broke"


def test_a_message_of_success_is_no_error():
    chunk = {"code": 0, "message": "Success", "choices": [{"delta": {"content": "Six."}, "finish_reason": "stop"}]}
    assert tw.fold_stream([chunk, chunk | {"choices": []}], "vllm").message.content == "Six."
