"""The official clients, on backends of every format."""

import asyncio
import json

import httpx2
import openai
import pytest

import turnwire as tw
from turnwire.history.estimate import estimate_tokens
from turnwire.http import AsyncTransport
from turnwire.mapping.registry import FORMATS

from .rig import ANSWER, BACKEND_KEY, CLAUDE, CLIENT_KEY, HANG, QUESTION, Reply, as_json, streamed, whole

BACKENDS = [name for name in tw.FORMAT_NAMES if FORMATS[name].http]
TOOLS = [{"type": "function", "function": {"name": "tides", "parameters": {"type": "object"}}}]


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_client_reaches_every_backend_with_its_key_alone(shell, backend):
    rig = shell(backend)
    for client in rig.clients:
        rig.replies = [whole(backend), streamed(backend)]
        assert (client, rig.ask(client), rig.ask(client, stream=True)) == (client, ANSWER, ANSWER)
    for sent in rig.seen:
        assert sent.headers[FORMATS[backend].http.key_header].endswith(BACKEND_KEY)
        assert CLIENT_KEY not in repr(sent) and QUESTION["content"] in repr(sent.body)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("label", [None, "text/plain"])
def test_a_backend_may_answer_in_the_other_manner(make_rig, backend, label):
    rig = make_rig("transport", backend)
    rig.replies = [streamed(backend), whole(backend)]
    for reply in rig.replies if label else ():
        reply.headers = {"content-type": label}
    assert (rig.ask("openai-chat"), rig.ask("openai-chat", stream=True)) == (ANSWER, ANSWER)


def test_the_method_in_the_path_asks_for_a_stream(served):
    served.replies = [streamed("anthropic"), whole("anthropic")]
    served.ask("gemini", stream=True)
    array = served.post("/v1beta/models/m:streamGenerateContent", {"contents": [{"parts": [{"text": "Hi"}]}]}).json()
    assert [sent.body.get("stream") for sent in served.seen] == [True, None]
    assert array[0]["candidates"][0]["content"]["parts"] == [{"text": ANSWER}]


def test_text_leaves_before_the_reply_ends_and_a_hang_up_cancels(shell):
    rig = shell()
    rig.replies = [Reply([*streamed("anthropic").chunks[:3], HANG])]
    with rig.call("openai-chat", stream=True) as stream:
        assert ANSWER in (chunk.choices[0].delta.content for chunk in stream)
    assert rig.seen[0].abandoned.wait(5)


def test_the_async_transport(make_rig):
    rig = make_rig("transport", "gemini")
    rig.replies = [whole("gemini"), streamed("gemini"), as_json({}, 429), Reply([*streamed("gemini").chunks[:1], HANG])]

    async def talk():
        http = httpx2.AsyncClient(transport=AsyncTransport("gemini", **rig.options))
        async with openai.AsyncOpenAI(api_key="unused", base_url=rig.url, http_client=http, max_retries=0) as client:

            def ask(**options):
                return client.chat.completions.create(model="any", messages=[QUESTION], **options)

            assert (await ask()).choices[0].message.content == ANSWER
            assert ANSWER in [chunk.choices[0].delta.content async for chunk in await ask(stream=True)]
            with pytest.raises(openai.RateLimitError):
                await ask(stream=True)
            async with await ask(stream=True) as stream:
                await anext(stream)
            assert await asyncio.to_thread(rig.seen[-1].abandoned.wait, 5)

    asyncio.run(talk())


@pytest.mark.parametrize(
    "path", ["/chat/completions", "/v1/v1/chat/completions/", "/openai/deployments/d/chat/completions?api-version=1"]
)
def test_any_prefix_and_query_will_do(served, path):
    served.replies = [whole("anthropic")]
    assert served.post(path, {"messages": [QUESTION]}).json()["choices"][0]["message"]["content"] == ANSWER
    assert served.seen[0].target == "/v1/messages"


def test_the_backends_url_keeps_its_query(make_rig):
    rig = make_rig("transport", "gemini", "m")
    rig = make_rig("serve", "gemini", "m", url=f"{(behind := rig).backend_url}/v1beta/?api-version=2")
    behind.replies = [streamed("gemini")]
    rig.ask("anthropic", stream=True)
    assert behind.seen[0].target == "/v1beta/models/m:streamGenerateContent?alt=sse&api-version=2"


def test_each_client_finds_the_model(shell):
    rig = shell()
    assert [model.display_name for model in rig.anthropic.models.list()] == [CLAUDE]
    assert [(model.id, model.object) for model in rig.openai.models.list()] == [(CLAUDE, "model")]
    assert [model.name for model in rig.gemini.list()] == [f"models/{CLAUDE}"]
    assert rig.openai.models.retrieve("vendor/any:8b").id == CLAUDE


def test_an_ollama_client_finds_the_model_and_gets_a_stream_unasked(served):
    served.replies = [streamed("anthropic")]
    assert [model.model for model in served.ollama.list().models] == [CLAUDE]
    assert "tools" in served.ollama.show("any").capabilities
    answer = served.post("/api/chat", {"model": "any", "messages": [QUESTION]})
    assert [json.loads(line)["done"] for line in answer.iter_lines()] == [False, True]


def counts(rig):
    contents = [{"role": "user", "content": [{"text": QUESTION["content"]}]}]
    invoked = {"anthropic_version": "bedrock-2023-05-31", "max_tokens": 99, "messages": [QUESTION]}
    return [
        rig.anthropic.messages.count_tokens(model="any", messages=[QUESTION]).input_tokens,
        rig.openai.responses.input_tokens.count(model="any", input=[QUESTION]).input_tokens,
        rig.gemini.count_tokens(model="any", contents=QUESTION["content"]).total_tokens,
        rig.bedrock.count_tokens(modelId="any", input={"converse": {"messages": contents}})["inputTokens"],
        rig.bedrock.count_tokens(modelId="any", input={"invokeModel": {"body": json.dumps(invoked)}})["inputTokens"],
        rig.claude("anthropic-vertex").messages.count_tokens(model="any", messages=[QUESTION]).input_tokens,
    ]


@pytest.mark.parametrize(
    ("backend", "path", "field", "keys"),
    [
        ("anthropic", "/messages/count_tokens", "input_tokens", {"model", "messages"}),
        ("openai-responses", "/responses/input_tokens", "input_tokens", {"model", "input"}),
        ("gemini", "/models/m:countTokens", "totalTokens", {"generateContentRequest"}),
        ("bedrock", "/model/m/count-tokens", "inputTokens", {"input"}),
        ("anthropic-bedrock", "/model/m/count-tokens", "inputTokens", {"input"}),
        (
            "anthropic-vertex",
            "/publishers/anthropic/models/count-tokens:rawPredict",
            "input_tokens",
            {"model", "messages", "anthropic_version"},
        ),
    ],
)
def test_tokens_are_counted_by_the_backend(make_rig, backend, path, field, keys):
    rig = make_rig("serve", backend, "m")
    rig.replies = [as_json({field: 77})] * 6
    assert counts(rig) == [77] * 6
    assert [(sent.target, set(sent.body)) for sent in rig.seen] == [(f"/v1{path}", keys)] * 6


@pytest.mark.parametrize(("backend", "asked"), [("openai-chat", 0), ("anthropic", 6)])
def test_tokens_are_estimated_without_a_counter(make_rig, backend, asked):
    rig = make_rig("serve", backend)
    rig.replies = [as_json({}, 404)] * 6
    assert (counts(rig), len(rig.seen)) == ([estimate_tokens(tw.Message.user(QUESTION["content"]))] * 6, asked)


@pytest.mark.parametrize(("backend", "flags"), [("anthropic", "tides-2026,moon"), ("openai-chat", None)])
def test_beta_flags_reach_their_own_vendor(shell, backend, flags):
    rig = shell(backend)
    rig.replies = [whole(backend)]
    rig.call("anthropic", extra_headers={"anthropic-beta": "tides-2026, moon"})
    assert rig.seen[0].headers.get("anthropic-beta") == flags


@pytest.mark.parametrize(("cache", "tools", "marked"), [(True, TOOLS, True), (True, [], False), (False, TOOLS, False)])
def test_claude_is_asked_to_cache_a_history_with_tools(make_rig, cache, tools, marked):
    rig = make_rig("serve", cache=cache)
    rig.replies = [whole("anthropic")]
    rig.call("openai-chat", tools=tools)
    assert ("cache_control" in json.dumps(rig.seen[0].body)) == marked
