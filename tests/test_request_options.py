"""`stream`, `cache` and `max_output_tokens`."""

import pytest

import turnwire as tw

CLAUDE = "claude-sonnet-4-5"
CHAT = {
    "model": "gpt-5",
    "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Tide?"}],
}
ON_REQUEST = [
    ("anthropic", CLAUDE, b"cache_control"),
    ("anthropic", f"{CLAUDE}@20250929", b"cache_control"),
    ("bedrock", f"us.anthropic.{CLAUDE}-20250929-v1:0", b"cachePoint"),
    ("bedrock", "amazon.nova-pro-v1:0", b"cachePoint"),
    ("openrouter", f"anthropic/{CLAUDE}", b"cache_control"),
]


@pytest.mark.parametrize(("target", "model", "mark"), ON_REQUEST)
def test_marks_are_added_only_when_asked(target, model, mark):
    def marks(body, **options):
        result = tw.translate_request(body, "openai-chat", target, model=model, strict=True, **options)
        return result.json.count(mark)

    keyed = CHAT | {"prompt_cache_key": "desk-4"}
    assert (marks(CHAT), marks(CHAT, cache=True), marks(keyed), marks(keyed, cache=False)) == (0, 2, 2, 0)


@pytest.mark.parametrize(("target", "model"), [("openai-responses", "gpt-5.6"), ("gemini", "gemini-3-pro")])
def test_a_target_that_caches_by_itself_gets_no_mark(target, model):
    asked, plain = (tw.translate_request(CHAT, "openai-chat", target, model=model, cache=c) for c in (True, None))
    assert (asked.json, asked.losses) == (plain.json, [])


@pytest.mark.parametrize(("marked", "total"), [([0], 2), ([4], 1), ([0, 1, 2, 3], 4)])
def test_the_clients_own_marks_stay(marked, total):
    texts = [tw.Text("Tide?", tw.CacheMark() if index in marked else None) for index in range(5)]
    turns = [tw.Message("assistant" if index % 2 else "user", [text]) for index, text in enumerate(texts)]
    result = tw.encode_request(tw.Request(turns), "anthropic", model=CLAUDE, cache=True)
    assert (result.json.count(b"cache_control"), result.losses) == (total, [])


def test_options_apply_to_a_body_that_goes_home():
    body = {"model": CLAUDE, "max_tokens": 9, "stream": False, "messages": CHAT["messages"][1:]}
    result = tw.translate_request(body, "anthropic", "anthropic", stream=True, cache=True, max_output_tokens=50)
    assert result.data == body | {"stream": True, "max_tokens": 50, "cache_control": {"type": "ephemeral"}}
    older = tw.translate_request(CHAT | {"max_tokens": 9}, "openai-chat", "deepseek", max_output_tokens=50)
    assert older.data["max_tokens"] == 50


def test_stream_chooses_the_path_and_takes_its_options_along():
    result = tw.translate_request(CHAT, "openai-chat", "gemini", model="gemini-3-pro", stream=True)
    assert result.path == "/models/gemini-3-pro:streamGenerateContent?alt=sse"
    streamed = CHAT | {"stream": True, "stream_options": {"include_usage": True}}
    assert tw.translate_request(streamed, "openai-chat", "openai-chat", stream=False).data == CHAT


@pytest.mark.parametrize("option", [{"stream": "yes"}, {"cache": 1}, {"max_output_tokens": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(tw.ProtocolError, match=next(iter(option))):
        tw.translate_request(CHAT, "openai-chat", "anthropic", **option)
