import json
from base64 import b64decode, b64encode

import anthropic
import httpx2
import openai
import pytest
from google import genai

import turnwire as tw
from examples import failover
from tests.support import validator

CLAUDE_SIGNATURE, GEMINI_SIGNATURE, GPT_SIGNATURE = (
    b64encode(name).decode() for name in (b"from claude ", b"from gemini ", b"from openai ")
)
THINKING = {"type": "thinking", "thinking": "Start with Brest.", "signature": CLAUDE_SIGNATURE}
FORMATS = {"messages": "anthropic", "responses": "openai-responses", "gemini-3-pro-preview:generateContent": "gemini"}
DOWN = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded."}}


def claude(stop_reason, *content):
    usage = {"input_tokens": 9, "output_tokens": 9}
    body = {"type": "message", "id": "msg_1", "role": "assistant", "model": "claude-sonnet-4-5", "usage": usage}
    return "anthropic", body | {"content": content, "stop_reason": stop_reason}


def gemini(port):
    part = {"functionCall": {"name": "high_tide", "args": {"port": port}}, "thoughtSignature": GEMINI_SIGNATURE}
    return "gemini", {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


def gpt(port):
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": GPT_SIGNATURE}
    call = {"type": "function_call", "call_id": "call_1", "name": "high_tide", "arguments": json.dumps({"port": port})}
    return "openai-responses", {"id": "resp_1", "model": "gpt-5", "status": "completed", "output": [reasoning, call]}


def mock_providers(script, seen):
    """Only the provider whose turn it is in the script is up."""

    def answer(request):
        format = FORMATS[request.url.path.rpartition("/")[2]]
        seen.append((format, request.content.decode()))
        if script and script[0][0] == format:
            return httpx2.Response(200, json=script.pop(0)[1])
        return httpx2.Response(503, json=tw.translate_error(DOWN, "anthropic", format).data)

    http, url = httpx2.Client(transport=httpx2.MockTransport(answer)), "http://127.0.0.1"
    options = {"api_key": "unused", "base_url": url, "http_client": http, "max_retries": 0}
    google = genai.Client(api_key="unused", vertexai=False, http_options={"base_url": url, "httpx_client": http})
    return failover.in_order(anthropic.Anthropic(**options), google, openai.OpenAI(**options))


@pytest.mark.filterwarnings("ignore:The model:DeprecationWarning")
def test_one_stored_loop_moves_through_three_providers_and_back(tmp_path):
    path, seen = tmp_path / "tides.json", []
    call = {"type": "tool_use", "id": "toolu_1", "name": "high_tide", "input": {"port": "Brest"}}
    script = [claude("tool_use", THINKING, call), gemini("Cork"), gpt("Vigo")]
    script.append(claude("end_turn", {"type": "text", "text": "Vigo."}))
    assert failover.run(mock_providers(script, seen), path, "Where is high tide first?") == "Vigo."

    # With all of them down, each is shown the stored conversation once more, and the file stays as it was.
    with pytest.raises(ExceptionGroup, match="every provider failed"):
        failover.run(mock_providers([], seen), path, "And last?")
    assert [message.role for message in tw.Conversation.load(path).messages] == [
        "user",
        *["assistant", "tool"] * 3,
        "assistant",
    ]

    signatures = {"anthropic": CLAUDE_SIGNATURE, "gemini": GEMINI_SIGNATURE, "openai-responses": GPT_SIGNATURE}
    for format, body in seen:
        validator(f"{format}.request").validate(json.loads(body))
        assert not any(signature in body for issuer, signature in signatures.items() if issuer != format)
        assert format == "anthropic" or THINKING["thinking"] not in body
    for format, body in seen[-3:]:
        assert signatures[format] in body
        assert all(time in body for time in failover.HIGH_TIDES.values())

    assert json.loads(seen[0][1])["thinking"]["type"] == "enabled"
    back_at_claude = [json.loads(body) for format, body in seen if format == "anthropic"][3]
    assert back_at_claude["messages"][1]["content"] == [THINKING, call]
    first_at_gemini = next(json.loads(body) for format, body in seen if format == "gemini")
    stand_in = first_at_gemini["contents"][1]["parts"][0]["thoughtSignature"]
    assert b64decode(stand_in, "-_") == b"skip_thought_signature_validator"
