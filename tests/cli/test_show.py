import json

import pytest

import turnwire as tw

from .samples import PROVIDERS, REPLY, TOOL_LOOP, lines


def test_a_transcript(run):
    content = [
        {"type": "thinking", "thinking": "Look it up.", "signature": "c2VjcmV0"},
        {"type": "tool_use", "id": "t1", "name": "tides", "input": {"port": "Brest"}},
    ]
    picture = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAAAA=="}}
    result = {"type": "tool_result", "tool_use_id": "t1", "is_error": True, "content": [picture]}
    turns = [("user", "Hi\r\nassistant"), ("assistant", content), ("user", [result])]
    assert run("show in", json.dumps([{"role": role, "content": content} for role, content in turns])).stdout == (
        "# in:1, anthropic messages\n"
        "\nuser\n  Hi\n  assistant\n"
        '\nassistant\n  [reasoning signed by anthropic]\n    Look it up.\n  [call tides t1]\n    {"port":"Brest"}\n'
        "\ntool\n  [error t1]\n    [image/png 4 bytes]\n\n"
    )


@pytest.mark.parametrize("format", PROVIDERS)
def test_any_format(run, format):
    request = tw.translate_request(TOOL_LOOP, "openai-chat", format).data
    shown = run("show in", lines(request, tw.translate_response(REPLY, "openai-chat", format).data)).stdout
    assert all(text in shown for text in ("[call high_tide call_2]", "19:51, 8.7 m", "  At six.", "5 in, 3 out"))


def test_a_batch_line_shows_its_id_and_its_error(run):
    shown = run("show in", lines({"key": "k7", "error": {"code": 429, "message": "Slow down."}})).stdout
    assert shown == "# in:1, k7, gemini error\nerror: rate_limit (429)\n  Slow down.\n\n"
