"""Input far past real use gets a quick result or refusal, in little memory; and threads do not disturb each other."""

import json
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product, repeat

import pytest

import turnwire as tw
from benchmarks.traffic import FORMATS, script

from .targets import PROVIDERS, for_each

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 2**30, 20
QUESTION = {"role": "user", "content": "Hi"}


def under_caps(function, *arguments):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    _, hard = resource.getrlimit(resource.RLIMIT_CPU)
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + SECONDS, hard))
    return function(*arguments)


@pytest.fixture(scope="module")
def capped():
    """Call a function in a process that dies past its memory or its processor time."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda *call: pool.submit(under_caps, *call).result()


def send_everywhere(body):
    """The size of the largest output."""
    return max(len(tw.translate_request(body, "openai-chat", t.format, model=t.model).json) for t in PROVIDERS)


def with_schema(schema):
    tool = {"type": "function", "function": {"name": "f", "strict": True, "parameters": schema}}
    output = {"type": "json_schema", "json_schema": {"name": "f", "strict": True, "schema": schema}}
    return json.dumps({"messages": [QUESTION], "tools": [tool], "response_format": output})


def doubling(combine):
    """Forty definitions, each of which refers twice to the next."""
    definitions = {f"d{n}": combine({"$ref": f"#/$defs/d{n + 1}"}) for n in range(40)}
    return {"$ref": "#/$defs/d0", "$defs": definitions | {"d40": {"type": "object"}}}


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#"},
        {"allOf": [{"$ref": "#"}, {"$ref": "#"}]},
        doubling(lambda ref: {"anyOf": [ref, ref]}),
        doubling(lambda ref: {"type": "object", "properties": {"left": ref, "right": ref}}),
    ],
)
def test_references_are_not_expanded_without_bound(capped, schema):
    assert capped(send_everywhere, with_schema(schema)) < 100_000


@pytest.mark.parametrize("opening, closing", [("[", "]"), ('{"items":', "}")])
def test_two_hundred_levels_of_nesting_work(opening, closing):
    nested = opening * 200 + "{}" + closing * 200
    assert send_everywhere(with_schema({"type": "object", "items": "here"}).replace('"here"', nested)) > len(nested)


@pytest.mark.parametrize("opening, closing", [("[", "]"), ('{"anyOf":[', "]}")])
def test_deep_nesting_is_refused(capped, opening, closing):
    body = with_schema({"items": "here"}).replace('"here"', opening * 200_000 + closing * 200_000)
    with pytest.raises(tw.ProtocolError, match="nested too deeply"):
        capped(send_everywhere, body)


def test_a_value_that_holds_itself_is_refused():
    schema = {}
    schema["items"] = schema
    with pytest.raises(tw.ProtocolError):
        send_everywhere(
            {"messages": [QUESTION], "tools": [{"type": "function", "function": {"name": "f", "parameters": schema}}]}
        )


def test_a_huge_integer_is_refused(capped):
    with pytest.raises(tw.ProtocolError):
        capped(send_everywhere, with_schema({"maximum": "here"}).replace('"here"', "9" * 1_000_000))


def test_nan_is_refused_with_its_place():
    with pytest.raises(tw.ProtocolError) as refusal:
        send_everywhere({"messages": [QUESTION], "temperature": float("nan")})
    assert refusal.value.path == "/temperature"


@for_each("target", PROVIDERS)
def test_half_an_emoji_is_replaced_and_reported(target):
    body = json.dumps({"messages": [{"role": "user", "content": "Cut \ud83d"}]})
    result = tw.translate_request(body, "openai-chat", target.format, model=target.model)
    assert "Cut \ufffd" in result.json.decode()
    assert ("/messages/0/content", "text_repaired") in [(loss.path, loss.code) for loss in result.losses]


def feed_without_end(chunk):
    for _ in tw.StreamTranslator("openai-chat", "anthropic").translate_sse(repeat(chunk * 2**14)):
        pass


@pytest.mark.parametrize("chunk", [b"x" * 64, b"data: " + b"x" * 64 + b"\n"], ids=["line", "event"])
def test_an_endless_event_is_refused(capped, chunk):
    with pytest.raises(tw.ProtocolError, match="longer than"):
        capped(feed_without_end, chunk)


def count_repairs(tasks):
    body = json.dumps(FORMATS["openai-chat"].request(script.agent(tasks, interrupted=True)))
    results = (tw.translate_request(body, "openai-chat", target.format, model=target.model) for target in PROVIDERS)
    return [sum(loss.code == "result_added" for loss in result.losses) for result in results]


def test_twenty_thousand_messages_with_thousands_of_repairs_fit_under_the_caps(capped):
    assert capped(count_repairs, 2500) == [2500] * len(PROVIDERS)


def fold_a_wide_union(width):
    branches = [{"properties": {"kind": {"const": n}}, "required": ["kind", f"p{n}"]} for n in range(width)]
    tool = {"type": "function", "function": {"name": "f", "parameters": {"anyOf": branches}}}
    result = tw.translate_request({"messages": [QUESTION], "tools": [tool]}, "openai-chat", "anthropic", model="claude")
    schema = result.data["tools"][0]["input_schema"]
    assert schema["required"] == ["kind"]
    return len(schema["properties"]["kind"]["anyOf"])


def answer_calls_backwards(count):
    calls = [{"functionCall": {"name": "f", "id": f"c{n}"}} for n in range(count)]
    results = [{"functionResponse": {"name": "f", "id": f"c{n}", "response": {}}} for n in reversed(range(count))]
    body = {"contents": [{"role": "model", "parts": calls}, {"role": "user", "parts": results}]}
    result = tw.translate_request(body, "gemini", "openai-chat", model="gpt-5")
    assert not result.losses
    return len(result.data["messages"]) - 1


def cite_every_word(count):
    pages = [{"url": "https://example.com", "start_index": 5 * n, "end_index": 5 * n + 4} for n in range(count)]
    notes = [{"type": "url_citation", "url_citation": page} for page in pages]
    reply = {"choices": [{"message": {"role": "assistant", "content": "café " * count, "annotations": notes}}]}
    there = tw.translate_response(reply, "openai-chat", "gemini").json
    citations = tw.decode_response(there, "gemini").message.parts[0].citations
    return sum((cited.start, cited.end) == (5 * n, 5 * n + 4) for n, cited in enumerate(citations))


def repeat_the_name_on_each_fragment(count):
    fragments = ['{"rows": [{}', *[r', {"text": "\\\"}', '"}'] * count, "]}"]
    calls = [{"index": 0, "id": "c1", "function": {"name": "f", "arguments": text}} for text in fragments]
    choices = [*({"delta": {"tool_calls": [call]}} for call in calls), {"finish_reason": "tool_calls"}]
    (call,) = tw.fold_stream([{"choices": [choice]} for choice in choices], "openai-chat").message.tool_calls
    return len(json.loads(call.arguments)["rows"]) - 1


def read_the_text_in_each_image(count):
    line = {"text": "Quay", "left": 0, "top": 0, "width": 9, "height": 9}
    urls = [f"https://example.com/{number}.png" for number in range(count)]
    parts = [{"type": "media", "media_type": "image/png", "url": url} for url in urls]
    message = {"parts": parts, "image_ocr": [{"image_url": url, "lines": [line]} for url in urls]}
    return tw.translate_messages([message], "turnwire", "deepseek").json.count(b"Quay")


def name_a_model_at_length(count):
    return tw.translate_request(
        {"messages": [QUESTION]}, "openai-chat", "anthropic", model="claude" * count
    ).json.count(b"claude")


@pytest.mark.parametrize(
    "work",
    [
        read_the_text_in_each_image,
        name_a_model_at_length,
        fold_a_wide_union,
        answer_calls_backwards,
        cite_every_word,
        repeat_the_name_on_each_fragment,
    ],
)
def test_work_that_could_be_quadratic_fits_under_the_caps(capped, work):
    assert capped(work, 100_000) == 100_000


def test_many_threads_get_what_one_gets():
    conversation = script.agent(2, signed=True, interrupted=True)

    def translate(pair):
        source, target = pair
        body = FORMATS[source.format].request(conversation) | {"new_field": source.format}
        result = tw.translate_request(body, source.format, target.format, model=target.model)
        return result.json, result.losses

    pairs, interval = list(product(PROVIDERS, repeat=2)), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(16) as pool:
            together = list(pool.map(translate, pairs * 16))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(translate, pairs)) * 16
