"""Web search becomes the target's own, and its sources come back."""

import pytest

import turnwire as tw

from .samples import MODELS

CLAUDE, RESPONSES, GEMINI = MODELS["anthropic"], "openai-responses", MODELS["gemini"]
ASK = {"role": "user", "content": "Any ferry strike?"}
SITES = ["ferries.example"]
CLAUDES = {"type": "web_search_20250305", "name": "web_search", "allowed_domains": SITES}
OPENAIS = {"type": "web_search", "filters": {"allowed_domains": SITES}}
ROUTERS = {"type": "openrouter:web_search", "parameters": {"allowed_domains": SITES}}
BODIES = {
    "anthropic": {"model": CLAUDE, "max_tokens": 99, "messages": [ASK], "tools": [CLAUDES]},
    RESPONSES: {"model": "gpt-5", "input": [ASK], "tools": [OPENAIS]},
    "openrouter": {"model": "qwen/qwen3", "messages": [ASK], "tools": [ROUTERS]},
}
GOOGLES = {"contents": [{"role": "user", "parts": [{"text": ASK["content"]}]}], "tools": [{"googleSearch": {}}]}
TIDES = {"name": "tides", "input_schema": {"type": "object", "properties": {}}}


@pytest.mark.parametrize("target", BODIES)
@pytest.mark.parametrize("source", [*BODIES, "stored", "neutral"])
def test_a_search_keeps_its_sites(source, target):
    body = BODIES.get(source) or tw.Request([tw.Message.user("So?")], web_search=tw.WebSearch(allowed_domains=SITES))
    if source == "stored":
        body = tw.translate_request(BODIES["anthropic"], "anthropic", "turnwire").json
    source = source if source in BODIES else "turnwire"
    result = tw.translate_request(body, source, target, model=BODIES[target]["model"], strict=True)
    assert result.data["tools"] == BODIES[target]["tools"]


def test_gemini_is_told_the_sites_and_gets_no_choice_of_functions():
    body = BODIES["anthropic"] | {"tool_choice": {"type": "tool", "name": "web_search"}}
    data = tw.translate_request(body, "anthropic", "gemini", model=GEMINI).data
    assert data["tools"] == GOOGLES["tools"] and "toolConfig" not in data
    assert SITES[0] in data["systemInstruction"]["parts"][0]["text"]


def test_gemini_searches_beside_functions_only_where_it_can():
    body = BODIES["anthropic"] | {"tools": [TIDES, CLAUDES]}
    new, old = (tw.translate_request(body, "anthropic", "gemini", model=m) for m in (GEMINI, "gemini-2.5-pro"))
    assert new.data["toolConfig"] == {"includeServerSideToolInvocations": True}
    assert b"googleSearch" not in old.json and [loss.code for loss in old.losses] == ["tool_dropped"]


def test_chat_asks_in_a_field_of_the_request():
    chat = tw.translate_request(GOOGLES, "gemini", "openai-chat", model="gpt-4o-search-preview", strict=True).data
    assert chat["web_search_options"] == {} and "tools" not in chat
    assert tw.translate_request(chat, "openai-chat", "gemini", model=GEMINI, strict=True).data == GOOGLES


@pytest.mark.parametrize(("target", "model"), [("openai-chat", "qwen3"), ("anthropic", "glm-5"), ("bedrock", CLAUDE)])
def test_an_unsearched_answer_does_not_pass_for_a_search(target, model):
    for insisting in {"tool_choice": {"type": "any"}}, {"tools": [CLAUDES | {"max_uses": 8}]}:
        with pytest.raises(tw.ProtocolError, match="cannot search") as refusal:
            tw.translate_request(BODIES["anthropic"] | insisting, "anthropic", target, model=model)
        assert refusal.value.path == "/tools/0"
    optional = tw.translate_request(BODIES["anthropic"], "anthropic", target, model=model)
    assert b"say that you did not search" in optional.json
    assert [(loss.code, loss.severity) for loss in optional.losses] == [("search_dropped", "content")]


def test_a_search_of_a_cache_does_not_become_a_live_one():
    body = BODIES[RESPONSES] | {"tools": [OPENAIS | {"external_web_access": False}]}
    assert "tools" not in tw.translate_request(body, RESPONSES, "anthropic", model=CLAUDE).data


def test_gpt_5_gets_an_effort_at_which_it_searches():
    body = BODIES["anthropic"] | {"thinking": {"type": "disabled"}}
    assert tw.translate_request(body, "anthropic", RESPONSES, model="gpt-5").data["reasoning"] == {"effort": "low"}


def searched(client, body, streamed):
    """What a client gets of a search by OpenAI."""
    cited = {"type": "url_citation", "url": "https://ferries.example/a", "title": "A", "start_index": 4, "end_index": 9}
    text = {"type": "output_text", "text": "No, none.", "annotations": [cited]}
    output = [
        {"type": "web_search_call", "id": "ws_1", "status": "completed", "action": {"type": "search"}},
        {"type": "message", "role": "assistant", "content": [text]},
    ]
    answer = {"id": "resp_1", "model": "gpt-5", "status": "completed", "output": output}
    context = tw.translate_request(body, client, RESPONSES, model="gpt-5").context
    if not streamed:
        return tw.translate_response(answer, RESPONSES, client, context=context, strict=True).data
    return tw.StreamTranslator(RESPONSES, client, context=context).replay(answer)


@pytest.mark.parametrize("streamed", [False, True])
def test_claudes_clients_get_results_and_citations_that_never_reach_claude(streamed):
    seen = searched("anthropic", BODIES["anthropic"], streamed)
    seen = tw.encode_response(tw.fold_stream(seen, "anthropic"), "anthropic").data if streamed else seen
    blocks = {block["type"]: block for block in seen["content"]}
    [page], [citation] = blocks["web_search_tool_result"]["content"], blocks["text"]["citations"]
    assert (page["url"], page["title"]) == (citation["url"], citation["title"]) == ("https://ferries.example/a", "A")

    body = BODIES["anthropic"] | {"messages": [ASK, {"role": "assistant", "content": seen["content"]}, ASK]}
    [_, answer, _] = tw.translate_request(body, "anthropic", "anthropic", model=CLAUDE).data["messages"]
    texts = ["No, none."] if streamed else ["No, ", "none."]  # a whole reply is cut at the cited span
    assert answer["content"] in ("No, none.", [{"type": "text", "text": text} for text in texts])


@pytest.mark.parametrize("streamed", [False, True])
def test_geminis_clients_get_grounding(streamed):
    seen = searched("gemini", GOOGLES, streamed)
    [grounding] = [
        g for chunk in (seen if streamed else [seen]) if (g := chunk["candidates"][0].get("groundingMetadata"))
    ]
    assert grounding == {
        "groundingChunks": [{"web": {"uri": "https://ferries.example/a", "title": "A"}}],
        "groundingSupports": [{"segment": {"startIndex": 4, "endIndex": 9}, "groundingChunkIndices": [0]}],
    }


def test_geminis_search_may_share_an_object_with_functions():
    body = GOOGLES | {"tools": [{"functionDeclarations": [{"name": "tides"}], "googleSearch": {}}]}
    result = tw.translate_request(body, "gemini", "anthropic", model=CLAUDE, strict=True)
    assert [tool["name"] for tool in result.data["tools"]] == ["tides", "web_search"]


def test_a_function_keeps_the_name_of_the_search():
    body = BODIES[RESPONSES] | {"tools": [OPENAIS, {"type": "function", "name": "web_search"}]}
    [tool] = tw.translate_request(body, RESPONSES, "anthropic", model=CLAUDE).data["tools"]
    assert "input_schema" in tool


@pytest.mark.parametrize("mode", ["AUTO", "ANY"])
def test_a_lone_search_of_geminis_counts_once_and_no_mode_of_function_calling_forces_it(mode):
    body = {"contents": [{"parts": [{"text": "Tide?"}]}], "tools": [{"googleSearch": {}}]}
    body["toolConfig"] = {"functionCallingConfig": {"mode": mode}}
    result = tw.translate_request(body, "gemini", "openai-chat", model="gpt-4o")
    assert [loss.code for loss in result.losses if loss.path == "/tools/0"] == ["search_dropped"]
    assert b"You cannot search the web" in result.json
