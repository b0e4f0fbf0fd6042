"""A citation covers the same words, and names the same source, in every format."""

from itertools import product

import pytest

import turnwire as tw

SPANNING = ["openai-chat", "openai-responses", "gemini"]
BY_BLOCK = ["anthropic", "bedrock"]
PARTS = [
    tw.Text("Marée 🌊 haute. ", citations=[tw.Citation("https://a.example/", "A", 6, 13)]),
    tw.Text("潮高 5 m. "),
    tw.Text("À Brest, à six heures.", citations=[tw.Citation("https://b.example/", "B", 9, 21)]),
]
COVERED = [("https://a.example/", "🌊 haute"), ("https://b.example/", "à six heures")]


def reply(parts, usage=None):
    return tw.Response([tw.Choice(tw.Message("assistant", parts), tw.Finish("stop"))], "r", "m", usage)


def covered(response):
    texts = [part for part in response.message.parts if type(part) is tw.Text]
    return [(cited.url, text.text[cited.start : cited.end]) for text in texts for cited in text.citations or ()]


@pytest.mark.parametrize(("source", "target"), list(product(SPANNING + BY_BLOCK, repeat=2)))
def test_a_span_covers_the_same_words(source, target):
    body = tw.encode_response(reply(PARTS), source).data
    read = tw.decode_response(tw.translate_response(body, source, target).data, target)
    assert covered(read) == COVERED
    assert "".join(part.text for part in read.message.parts) == "".join(part.text for part in PARTS)


@pytest.mark.parametrize("between", [[], [tw.Reasoning("Hmm.")], [tw.ToolCall("c", "f", {})]], ids=repr)
@pytest.mark.parametrize(("source", "target"), list(product(SPANNING, repeat=2)))
def test_a_streamed_span_covers_the_same_words(source, target, between):
    events = tw.StreamTranslator("turnwire", source).replay(reply([PARTS[0], *between, *PARTS[1:], *between]))
    stream = tw.StreamTranslator(source, target, model="m")
    assert sorted(covered(tw.fold_stream(list(stream.translate(events)), target))) == COVERED
    assert "citation_dropped" not in [loss.code for loss in stream.losses]


@pytest.mark.parametrize("target", BY_BLOCK)
def test_text_that_has_left_cannot_be_cut_at_its_spans(target):
    stream = tw.StreamTranslator("turnwire", target)
    assert covered(tw.fold_stream(stream.replay(reply(PARTS[:1])), target)) == [("https://a.example/", PARTS[0].text)]
    assert [loss.severity for loss in stream.losses] == ["info"]


def test_geminis_words_correct_a_span_that_counts_from_its_own_part():
    support = {"segment": {"endIndex": 6, "text": "Marée"}, "groundingChunkIndices": [0]}
    grounding = {"groundingChunks": [{"web": {"uri": "u"}}], "groundingSupports": [support]}
    parts = [{"text": "Voilà. "}, {"text": "Marée haute."}]
    body = {"candidates": [{"content": {"parts": parts}, "groundingMetadata": grounding}]}
    assert covered(tw.decode_response(body, "gemini")) == [("u", "Marée")]


PASSAGES = [
    tw.Citation(title="Almanac", quote="06:12", passage=tw.Passage("page", 1, 3, 4)),
    tw.Citation(title="Port", quote="06:12", passage=tw.Passage("result", 0, 0, 1, "port-7")),
    tw.Citation("https://a.example/", "A", quote="06:12"),
]


@pytest.mark.parametrize(("source", "target"), [BY_BLOCK, BY_BLOCK[::-1]])
def test_passages_and_cache_lifetimes_pass_between_claudes_hosts(source, target):
    neutral = reply([tw.Text("At six.", citations=PASSAGES)], tw.Usage(90, 4, None, 70, None, 50))
    body = tw.encode_response(neutral, source).data
    whole, stream = tw.translate_response(body, source, target), tw.StreamTranslator(source, target)
    events = list(stream.translate(tw.StreamTranslator("turnwire", source).replay(neutral)))
    for read in (tw.decode_response(whole.data, target), tw.fold_stream(events, target)):
        (text,) = read.message.parts
        assert [(c.url, c.title, c.quote, c.passage) for c in text.citations] == [
            (c.url, c.title, c.quote, c.passage) for c in PASSAGES
        ]
        assert read.usage == neutral.usage
    assert whole.losses == stream.losses == []
    assert "/usage" in [loss.path for loss in tw.translate_response(body, source, "gemini").losses]


def test_perplexitys_numbered_sources_become_citations():
    listed = {"citations": ["https://a.example/", "https://b.example/"]}
    listed["search_results"] = [{"url": "https://b.example/", "title": "B"}]
    message = {"role": "assistant", "content": "At six [2]."}
    body = listed | {"choices": [{"message": message, "finish_reason": "stop"}]}
    events = [listed | {"choices": [{"delta": message, "finish_reason": "stop"}]}]
    for read in (tw.decode_response(body, "openai-chat"), tw.fold_stream(events, "openai-chat")):
        cited = read.message.parts[0].citations
        assert [(one.url, one.title) for one in cited] == [("https://a.example/", None), ("https://b.example/", "B")]
    assert tw.translate_response(body, "openai-chat", "openai-chat").data == body
