import zlib

import pytest

from turnwire import Media, Message, Opaque, Reasoning, Text, ToolCall, estimate_tokens
from turnwire.model.signatures import sign

from .histories import reply
from .samples import TEXTS

# Measured with tiktoken 0.14, on OpenAI's o200k_base and on Llama 4's tokenizer from llama-models 0.3.
COUNTS = {
    "English": (368, 368),
    "German": (240, 232),
    "Finnish": (257, 256),
    "Vietnamese": (240, 216),
    "Russian": (240, 192),
    "Greek": (264, 264),
    "Arabic": (216, 232),
    "Hebrew": (217, 233),
    "Hindi": (217, 263),
    "Thai": (240, 239),
    "Japanese": (263, 232),
    "Korean": (272, 240),
    "Chinese": (351, 279),
    "Chinese, technical": (207, 176),
    "Chinese, traditional": (367, 327),
    "Python": (512, 504),
    "JavaScript": (336, 336),
    "emoji": (248, 264),
    "one emoji": (32, 64),
    "JSON": (781, 780),
    "indented JSON": (1381, 1381),
    "decimals": (4004, 4004),
    "floats": (992, 992),
    "digits": (999, 999),
    "CSV": (434, 434),
    "base64": (817, 810),
    "hex": (1034, 1035),
    "UUIDs": (696, 697),
    "columns": (204, 209),
    "blank lines": (322, 322),
}
PAGE = b"<< /Type /Page /Parent 2 0 R >>\n"


@pytest.mark.parametrize("name", TEXTS)
def test_the_estimate_is_at_most_a_tenth_under_and_twice_over(name):
    assert 0.9 * max(COUNTS[name]) <= estimate_tokens(Message.user(TEXTS[name])) <= 2 * min(COUNTS[name])


def test_text_counts_the_same_wherever_it_stands():
    text = TEXTS["JSON"]
    messages = [
        Message.tool_result("a", text),
        Message.tool_result("a", [Text(text)]),
        Message.user(Media("text/plain", text=text)),
        Message.user(Media.from_bytes(text.encode(), "application/json")),
        reply(ToolCall("a", "", text)),
        reply(Reasoning(text)),
    ]
    assert set(map(estimate_tokens, messages)) == {estimate_tokens(Message.user(text))}


@pytest.mark.parametrize(
    ("part", "tokens"),
    [
        (Text(""), 0),
        (Text("\ud83d"), 1),
        (Media("image/png", url="https://example.com/a.png"), 1600),
        (Media.from_bytes(b"%PDF-1.4 << /Type /Pages >>" + PAGE * 10), 23_000),
        (Media.from_bytes(b"%PDF-1.5 << /Type/ObjStm /N 30 >>\nstream\n" + zlib.compress(PAGE * 30)), 69_000),
        (Media.from_bytes(bytes(2_400_000), "audio/mpeg"), 19_200),
        (Reasoning("", sign("openai", "c2ln" * 100)), 100),
        (Opaque("anthropic", {"k": TEXTS["base64"]}), 604),
    ],
    ids=range(8),
)
def test_what_is_not_plain_text(part, tokens):
    assert estimate_tokens(reply(part)) == 4 + tokens
