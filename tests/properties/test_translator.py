"""A `Translator` gives what `translate_request` gives, whatever a client does to its history."""

import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import turnwire as tw
from benchmarks.traffic import FORMATS, MODELS, script
from turnwire.api.route import Route

from .conversations import requests
from .targets import APIS, PROVIDERS, for_each, messages_of

TOOLS = [
    tw.Function("read", parameters={"type": "object", "properties": {"filter[id]": {"type": "array"}}}),
    tw.Function("sea.level", namespace="harbour"),
    tw.Function("patch", freeform=True),
]


def outcome(translate, body):
    try:
        result = translate(body)
    except tw.ProtocolError as error:
        return type(error), error.message, error.path
    return result.json, result.data, result.losses, result.context, result.headers, result.stream, result.model


def assert_alike(bodies, source, target, **options):
    translator = tw.Translator(source, target, **options)
    for body in bodies:
        text = json.dumps(body).encode()
        expected = outcome(lambda given: tw.translate_request(given, source, target, **options), text)
        assert outcome(translator.request, text) == expected


def step(number, dice, issuer):
    """Mostly a plain step, and now and then one that some repair must look beyond."""
    tool, odd = dice.choice(TOOLS), dice.randrange(40)
    id = {0: "call_1", 1: f"call.{number}", 2: f"call_{number}__thought__c2lnbg=="}.get(odd, f"call_{number}")
    arguments = "raw" if tool.freeform else {"filter[id]": [number]}
    call = tw.ToolCall(
        id, "gone!" if odd == 3 else tool.name, arguments, freeform=tool.freeform, namespace=tool.namespace
    )
    thought = tw.Reasoning("", tw.Signature(issuer or "anthropic", f"c2lnbg{number}", 0, id=f"rs_{number}"))
    said = [thought] * (dice.random() < 0.7) + [tw.Text(" " if odd == 4 else f"Step {number}")] * (dice.random() < 0.5)
    file = tw.Media("image/png", "iVBORw0KGgo=") if odd > 6 else tw.Media("application/pdf", "JVBERi0=", filename="map")
    result = tw.ToolResult(id, [file] if odd in (5, 6, 14, 15) else f"Result {number}", is_error=odd == 7)
    messages = [tw.Message("assistant", [*said, call]), tw.Message("tool", [result])]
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
    for number in range(1, 13):
        messages += step(number, dice, source.issuer)
        sent, marked = list(messages), dice.randrange(-1, len(messages)) if dice.random() < 0.1 else -1
        if hasattr(last := sent[marked].parts[-1], "cache"):
            sent[marked] = replace(sent[marked], parts=[*sent[marked].parts[:-1], replace(last, cache=tw.CacheMark())])
        tools = TOOLS if dice.random() < 0.9 else [tw.Function("harbour__sea_level"), *dice.sample(TOOLS, 2)]
        request = tw.Request(sent, tools=tools, **settings)
        yield meddle(tw.encode_request(request, source.format, model=source.model).data, dice)


@for_each("target", APIS)
@settings(max_examples=settings().max_examples // 10)
@given(st.sampled_from(PROVIDERS), st.integers(0, 2**32), st.sampled_from([None, True]))
def test_a_task_translates_alike_whatever_its_client_does(target, source, seed, cache):
    assert_alike(task(source, random.Random(seed)), source.format, target.format, model=target.model, cache=cache)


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


@pytest.mark.parametrize("form", [dict, json.dumps])
def test_only_the_first_and_the_newest_steps_are_translated_again(form, monkeypatch):
    seen, translate = [], Route.translate
    monkeypatch.setattr(Route, "translate", lambda route, body: seen.append(body) or translate(route, body))
    translator = tw.Translator("anthropic", "gemini", model=MODELS["gemini"])
    for number, body in enumerate(RUN):
        translator.request(form(body | {"system": f"Request {number}"}))
    assert [len(body.root.messages) for body in seen] == [1, 3, *[5] * 10]


def test_threads_share_a_translator_whose_memory_is_bounded():
    translator = tw.Translator("anthropic", "openai-chat", model="gpt-5", max_bytes=100_000)
    texts = [json.dumps(body).replace("toolu_", f"toolu_{task}") for body in RUN for task in range(8)]
    with ThreadPoolExecutor(8) as pool:
        sent = [result.json for result in pool.map(translator.request, texts)]
    assert sent == [tw.translate_request(text, "anthropic", "openai-chat", model="gpt-5").json for text in texts]
    assert 0 < translator._shelf.size <= 100_000
