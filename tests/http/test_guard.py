"""What the server refuses."""

import gzip
import json
import sys
from base64 import b64encode
from importlib import import_module

import pytest

import turnwire as tw
from turnwire.http import Gateway

from .rig import CLIENT_KEY, QUESTION, whole

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
PATH, BODY = "/v1/chat/completions", {"messages": [QUESTION]}


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("authorization", "Bearer {}"),
        ("authorization", "Basic"),
        ("x-api-key", "{}"),
        ("api-key", "{}"),
        ("x-goog-api-key", "{}"),
        ("", "?key={}"),
    ],
)
@pytest.mark.parametrize("key", [CLIENT_KEY, CLIENT_KEY[:-1], f"{CLIENT_KEY}x", "é"])
def test_only_the_right_key_passes_wherever_it_stands(served, header, form, key):
    served.replies = [whole("anthropic")]
    value = f"Basic {b64encode(f'me:{key}'.encode()).decode()}" if form == "Basic" else form.format(key)
    answer = served.http.post(
        PATH + ("" if header else value), json=BODY, headers={header: value.encode()} if header else {}
    )
    assert (answer.status_code, len(served.seen)) == ((200, 1) if key == CLIENT_KEY else (401, 0))


@pytest.mark.parametrize("path", [PATH, "/v1/models", "/v1/messages/count_tokens", "/nowhere"])
def test_no_endpoint_is_open(served, path):
    assert served.http.post(path, json=BODY).status_code == 401


@pytest.mark.parametrize("header", [{"origin": "null"}, {"sec-fetch-site": "same-origin"}, {"host": "page.invalid:80"}])
def test_a_web_page_is_refused_even_with_the_key(served, header):
    answer = served.post(PATH, BODY, **header)
    assert (answer.status_code, served.seen) == (403, [])
    assert "access-control-allow-origin" not in answer.headers


@pytest.mark.parametrize("way", ["plain", "chunked", "gzip", "zstd"])
@pytest.mark.parametrize(("size", "status"), [(90_000, 200), (110_000, 413)])
def test_a_body_is_capped_however_it_comes(served, way, size, status):
    served.replies = [whole("anthropic")]
    body = json.dumps({"messages": [{"role": "user", "content": "a" * size}]}).encode()
    packed = {"gzip": gzip.compress(body), "zstd": zstd.compress(body)}
    content = {"plain": body, "chunked": iter([body[:50_000], body[50_000:]]), **packed}[way]
    headers = {"x-api-key": CLIENT_KEY} | ({"content-encoding": way} if way in packed else {})
    answer = served.http.post(PATH, content=content, headers=headers)
    assert (answer.status_code, "error" in answer.json()) == (status, status != 200)


@pytest.mark.parametrize("path", [PATH, "/v1beta/models/m:countTokens", "/model/m/count-tokens"])
@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b"[" * 50_000], ids=len)
def test_a_body_that_is_no_request_gets_400(served, path, body):
    assert served.http.post(path, content=body, headers={"api-key": CLIENT_KEY}).status_code == 400


def test_what_is_not_served_gets_an_error_in_the_clients_format(served):
    assert served.post("/v1/files", {}, **{"anthropic-version": "1"}).json()["error"]["type"] == "not_found_error"
    assert served.post("/v1beta/models/m:embedContent", {}, **{"x-goog-api-key": "-"}).json()["error"]["code"] == 404
    assert served.http.get(PATH, headers={"api-key": CLIENT_KEY}).status_code == 404


@pytest.mark.parametrize(
    "wrong",
    [
        {"url": "localhost:1/v1"},
        {"url": "http://me:secret@127.0.0.1"},
        {"url": "http://127.0.0.1:secret"},
        {"key": "secret\r\nx: y"},
        {"client_key": " "},
        {"target": "pawan"},
    ],
)
def test_bad_settings_are_refused_without_being_quoted(wrong):
    with pytest.raises(tw.TurnwireError) as raised:
        Gateway(**{"target": "anthropic", "url": "http://127.0.0.1", "model": "m", "client_key": "k"} | wrong)
    assert "secret" not in str(raised.value)
