"""A `Translator` gives what `translate_request` gives, whatever a client does to its history."""

import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

import turnwire as tw
from benchmarks.traffic import FORMATS, MODELS, script
from turnwire.api import reuse
from turnwire.api.route import Route
from turnwire.fit.request.tools import definitions
from turnwire.model.ids import mint

from .conversations import requests
from .targets import APIS, PROVIDERS, for_each, messages_of

TOOLS = [
    tw.Function("read", parameters={"type": "object", "properties": {"filter[id]": {"type": "array"}}}),
    tw.Function("sea.level", namespace="harbour"),
    tw.Function("patch", freeform=True),
]
MORE_TOOLS = [
    tw.Function("tide", parameters={"type": "object", "properties": {"port": {"type": "string"}}}, strict=True),
    tw.Function("moor", cache=tw.CacheMark()),
    tw.Opaque("anthropic", {"type": "bash_20250124", "name": "bash"}),
    tw.Opaque("anthropic", {"type": "web_search_20250305", "name": "web_search"}),
    tw.Opaque("openai-responses", {"type": "web_search"}),
    tw.Opaque("gemini", {"googleSearch": {}}),
]
SPELLINGS = [json.dumps, partial(json.dumps, indent=1), lambda body: json.dumps(dict(reversed(body.items())))]


@pytest.fixture(autouse=True, scope="module")
def reusing_short_requests_too():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reuse, "LEAST_BYTES", 0)
        yield


def outcome(translate, body):
    try:
        result = translate(body)
    except tw.ProtocolError as error:
        return type(error), error.message, error.path
    return result.json, result.data, result.losses, result.context, result.headers, result.stream, result.model


def assert_alike(bodies, source, target, spell=json.dumps, **options):
    translator = tw.Translator(source, target, **options)
    for body in bodies:
        text = spell(body).encode()
        expected = outcome(lambda given: tw.translate_request(given, source, target, **options), text)
        assert outcome(translator.request, text) == expected


def step(number, dice, issuer, has_ids):
    """Mostly a plain step, and now and then one that some repair must look beyond."""
    tool, odd = dice.choice(TOOLS), dice.randrange(40)
    id = {0: "call_1", 1: f"call.{number}", 2: f"call_{number}__thought__c2lnbg=="}.get(odd, f"call_{number}")
    id = id if has_ids or odd == 16 else mint("call", "", number)  # which Gemini's format leaves out
    arguments = "raw" if tool.freeform else {"filter[id]": [number]}
    call = tw.ToolCall(
        id, "gone!" if odd == 3 else tool.name, arguments, freeform=tool.freeform, namespace=tool.namespace
    )
    thought = tw.Reasoning("", tw.Signature(issuer or "anthropic", f"c2lnbg{number}", 0, id=f"rs_{number}"))
    said = [thought] * (dice.random() < 0.7) + [tw.Text(" " if odd == 4 else f"Step {number}")] * (dice.random() < 0.5)
    file = tw.Media("image/png", "iVBORw0KGgo=") if odd > 6 else tw.Media("application/pdf", "JVBERi0=", filename="map")
    result = tw.ToolResult(id, [file] if odd in (5, 6, 14, 15) else f"Result {number}", is_error=odd == 7)
    messages = [tw.Message("assistant", [*said, call]), tw.Message("tool", [result])]
    if odd == 17:  # the user interrupts
        messages[1] = tw.Message.user("Stop.")
    if odd in (18, 19, 20, 21):
        messages = [tw.Message("assistant", [*said, tw.Text("Yes.")]), tw.Message.user(f"Question {number}")]
    if odd in (8, 9, 10):
        messages.append(tw.Message.assistant("Done.") if odd > 8 else tw.Message("assistant", [thought]))
    if odd in (8, 9, 10, 11, 12):
        messages.append(tw.Message.user("" if odd == 12 else "Go on, in JSON."))
    return messages + [tw.Message.system("Hurry.")] * (odd == 13)


def meddle(body, dice):
    """What clients do between steps."""
    items = messages_of(body)
    at, other = dice.randrange(len(items)), dice.randrange(len(items))
    match dice.randrange(20):
        case 0:
            del items[at]
        case 1:
            del items[at + 1 :]
        case 2:
            items[at] = json.loads(json.dumps(items[at]).replace("Result", "[cleared]"))
        case 3:
            items.append(copy.deepcopy(items[at]))
        case 4:
            items[at] = copy.deepcopy(items[other])
        case 5:
            items[at]["unheard_of"] = 1
        case 6:
            items[at]["role"] = 7
        case 7:
            body["store"] = False
    return body


def task(source, dice):
    messages = [tw.Message.system("Be brief."), tw.Message.user("Chart the harbour.")]
    settings = {"reasoning": tw.ReasoningSettings(True, budget_tokens=2000), "max_output_tokens": 4000}
    settings = dice.choice([settings, settings, {}, {"output_format": tw.OutputFormat()}])
    has_ids, usual_tools = dice.random() < 0.5, TOOLS + dice.sample(MORE_TOOLS, dice.randrange(3))
    for number in range(1, 13):
        messages += step(number, dice, source.issuer, has_ids)
        sent, marked = list(messages), dice.randrange(-1, len(messages)) if dice.random() < 0.1 else -1
        if hasattr(last := sent[marked].parts[-1], "cache"):
            sent[marked] = replace(sent[marked], parts=[*sent[marked].parts[:-1], replace(last, cache=tw.CacheMark())])
        tools = usual_tools if dice.random() < 0.9 else [tw.Function("harbour__sea_level"), *dice.sample(TOOLS, 2)]
        choice = dice.choice([None] * 8 + [tw.ToolChoice("none"), tw.ToolChoice("auto", ["read"])])
        request = tw.Request(sent, tools=tools, tool_choice=choice, **settings)
        yield meddle(tw.encode_request(request, source.format, model=source.model).data, dice)


@for_each("target", APIS)
@settings(max_examples=settings().max_examples // 10)
@given(st.sampled_from(PROVIDERS), st.integers(0, 2**32), st.sampled_from([None, True]), st.sampled_from(SPELLINGS))
def test_a_task_translates_alike_whatever_its_client_does(target, source, seed, cache, spell):
    assert_alike(
        task(source, random.Random(seed)), source.format, target.format, spell, model=target.model, cache=cache
    )


@given(requests(), st.sampled_from(PROVIDERS), st.sampled_from(APIS), st.booleans())
def test_any_conversation_translates_alike_as_it_grows(request, source, target, strict):
    opening = [{"parts": [{"type": "text", "text": "Go."}]}, *request["messages"]]
    body = tw.translate_request(request | {"messages": opening}, "turnwire", source.format, model=source.model).data
    key = next(key for key in body if body[key] is messages_of(body))
    bodies = [body | {key: body[key][: count + 1]} for count in range(len(body[key]))]
    assert_alike([*bodies, body], source.format, target.format, model=target.model, strict=strict)


def test_an_id_that_an_edit_repeats_ahead_of_a_reused_step_is_replaced_as_usual():
    body = FORMATS["openai-chat"].request(script.run(5)[-1])
    edited = body | {"messages": [body["messages"][-3], *body["messages"][1:]]}
    assert_alike([body, edited], "openai-chat", "openai-responses", model="gpt-5")


def test_an_effort_that_a_system_message_set_holds_in_later_requests():
    bodies = [FORMATS["anthropic"].request(so_far) for so_far in script.run(7)[4:]]
    translator = tw.Translator("anthropic", "openai-responses", model="gpt-5")
    for body in bodies:
        body["messages"].insert(5, {"role": "system", "content": "Take care.", "output_config": {"effort": "high"}})
        assert translator.request(body).data["reasoning"] == {"effort": "high"}


RUN = [FORMATS["anthropic"].request(so_far) for so_far in script.run(12)]


def messages_translated(bodies, source, target, monkeypatch):
    seen, translate = [], Route.translate
    monkeypatch.setattr(
        Route, "translate", lambda route, body, *rest: seen.append(body) or translate(route, body, *rest)
    )
    translator = tw.Translator(source, target, model=MODELS[target])
    for body in bodies:
        translator.request(body)
    return [len(messages_of(to_builtins(body.root))) for body in seen]


@pytest.mark.parametrize("form", [dict, json.dumps])
def test_only_the_newest_step_is_translated_again(form, monkeypatch):
    bodies = [form(body | {"system": f"Request {number}"}) for number, body in enumerate(RUN)]
    assert messages_translated(bodies, "anthropic", "gemini", monkeypatch) == [1, *[3] * 11]


def test_the_turns_of_a_chat_are_reused_though_its_last_question_is_reworded(monkeypatch):
    bodies = [FORMATS["anthropic"].request(script.chat(count)) for count in range(8)]
    assert messages_translated(bodies, "anthropic", "gemini", monkeypatch) == [1, 3, *[5] * 6]


def test_an_edit_spares_the_steps_before_and_after_it(monkeypatch):
    edited = copy.deepcopy(RUN[-1])
    edited["messages"][8]["content"][0]["content"] = "[cleared]"
    assert messages_translated([*RUN, edited, edited], "anthropic", "gemini", monkeypatch)[-2:] == [5, 3]


def test_a_long_history_is_stored_once_it_has_come_twice(monkeypatch):
    assert messages_translated(RUN[-3:], "anthropic", "gemini", monkeypatch) == [19, 21, 3]


def test_a_call_without_an_id_or_a_result_claims_the_result_of_a_reused_step_as_usual():
    body = FORMATS["gemini"].request(script.run(6)[-1])
    call = {"role": "model", "parts": [{"functionCall": {"name": "search_file", "args": {}}}]}
    said, stop = {"role": "model", "parts": [{"text": "Yes."}]}, {"role": "user", "parts": [{"text": "Stop."}]}
    bodies = [body | {"contents": [stop, second, stop, said, stop, *body["contents"][1:]]} for second in (said, call)]
    assert_alike(bodies, "gemini", "anthropic", model=MODELS["anthropic"])


def test_a_first_step_without_reasoning_keeps_claudes_reasoning_off_for_its_whole_turn():
    bodies = [FORMATS["bedrock"].request(so_far) for so_far in script.run(6)[1:]]
    translator = tw.Translator("bedrock", "anthropic", model="claude-sonnet-4-5", source_model=MODELS["bedrock"])
    for body in bodies:
        del body["messages"][1]["content"][0]
        assert "thinking" in body["additionalModelRequestFields"]
        assert "thinking" not in translator.request(body).data


def test_calls_without_ids_are_reused_and_keep_their_numbers(monkeypatch):
    bodies = [FORMATS["gemini"].request(so_far) for so_far in script.run(12)]
    edited = copy.deepcopy(bodies[-1])
    edited["contents"][1]["parts"][-1]["functionCall"]["name"] = "read_file"  # all its later calls count one more
    edited["contents"][2]["parts"][-1]["functionResponse"]["name"] = "read_file"
    assert_alike([*bodies, edited, *bodies], "gemini", "anthropic", model=MODELS["anthropic"])
    assert messages_translated(bodies, "gemini", "anthropic", monkeypatch)[-1] == 3


def test_repeated_tools_are_fitted_once(monkeypatch):
    fitted, fit = [], definitions._fit_all
    monkeypatch.setattr(definitions, "_fit_all", lambda tools, writing: fitted.append(tools) or fit(tools, writing))
    messages_translated(RUN, "anthropic", "gemini", monkeypatch)
    assert len(fitted) == 1


def test_repeated_tools_follow_the_model_and_the_strictness_of_each_request():
    body = FORMATS["gemini"].request(script.run(2)[-1]) | {"model": "gpt-5"}
    strict = body | {"toolConfig": {"functionCallingConfig": {"mode": "VALIDATED"}}}
    assert_alike([body, strict, body, strict, strict | {"model": "deepseek-chat"}, strict], "gemini", "openai-chat")


def test_tools_in_the_history_are_not_taken_for_those_of_the_body():
    tool = {"type": "function", "name": "tide", "parameters": {"type": "object"}}
    more = {"type": "additional_tools", "role": "developer", "tools": [tool | {"name": "moor"}]}
    body = {"input": [{"role": "user", "content": "Go."}, more], "tools": [tool]}
    assert_alike([body, body], "openai-responses", "anthropic", model=MODELS["anthropic"])


@pytest.mark.parametrize("key", ["tools", "messages"])
def test_known_bytes_count_only_in_their_own_place(key):
    body = RUN[-1]
    moved = {"metadata": {"copy": body[key]}} | body | {key: body[key][:1]}
    assert_alike(
        [body, moved, body, body | {"messages": [RUN[0]["messages"][0], *body["messages"]]}],
        "anthropic",
        "gemini",
        model=MODELS["gemini"],
    )


def test_threads_share_a_translator_whose_memory_is_bounded():
    translator = tw.Translator("anthropic", "openai-chat", model="gpt-5", max_bytes=100_000)
    texts = [json.dumps(body).replace("toolu_", f"toolu_{task}") for body in RUN for task in range(8)]
    with ThreadPoolExecutor(8) as pool:
        sent = [result.json for result in pool.map(translator.request, texts)]
    assert sent == [tw.translate_request(text, "anthropic", "openai-chat", model="gpt-5").json for text in texts]
    assert 0 < translator._shelf.size <= 100_000
