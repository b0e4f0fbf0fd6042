"""Schemas reach every vendor, and still mean what they meant."""

import json
from typing import Annotated, Literal

import pydantic
import pytest
from jsonschema import Draft202012Validator

import turnwire as tw
from turnwire import Function, Message, OutputFormat, Request, ToolCall, ToolChoice

from .routes import CLAUDE, ROUTES, reply_of

ASK = Message.user("Tide?")
TEXT, NUMBER = {"type": "string"}, {"type": "number"}
MODELS = {"anthropic": CLAUDE, "bedrock": f"us.anthropic.{CLAUDE}", "openai-chat": "gpt-5", "gemini": "gemini-2.5-pro"}
MODELS |= {"openai-responses": "gpt-5", "openrouter": "anthropic/claude-sonnet-4.5", "mistral": "mistral-large"}


def record(*required, **properties):
    return {"type": "object", "properties": properties} | ({"required": list(required)} if required else {})


def send(target, schema, strict=None, history=(ASK,)):
    """The result, and the tool as the target sees it."""
    request = Request(list(history), tools=[Function("tide", None, schema, strict)])
    sent = tw.encode_request(request, target, model=MODELS[target])
    return sent, tw.decode_request(sent.data, target).tools[0]


def answer_format(target, schema, **more):
    request = Request([ASK], output_format=OutputFormat(schema, strict=True, **more))
    sent = tw.encode_request(request, target, model=MODELS[target])
    return sent, tw.decode_request(sent.data, target).output_format


def takes(schema, value):
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).is_valid(value)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"type": "array"}, {"type": "array", "items": {}}),
        ({"type": ["array", "null"], "items": None}, {"type": ["array", "null"], "items": {}}),
        ({"type": "ARRAY", "items": {"type": "INTEGER"}}, {"type": "array", "items": {"type": "integer"}}),
        ({"type": "array", "items": [TEXT]}, {"type": "array", "prefixItems": [TEXT], "items": {}}),
        (NUMBER | {"minimum": 0, "exclusiveMinimum": True}, NUMBER | {"exclusiveMinimum": 0}),
        (record(a=TEXT | {"required": True}, b=TEXT | {"required": False}), record("a", a=TEXT, b=TEXT)),
        ({"type": "object", "properties": [], "required": None}, record()),
        (TEXT | {"pattern": r"^\p{L}$"}, TEXT | {"description": r'(pattern: "^\\p{L}$")'}),
        (TEXT | {"pattern": r"(?<d>\d)"}, TEXT | {"description": r'(pattern: "(?<d>\\d)")'}),
    ],
)
def test_what_openai_refuses_in_any_tool_is_mended(given, expected):
    sent, tool = send("openai-chat", record(outer=record(inner=given)))
    assert tool.parameters == record(outer=record(inner=expected))
    assert all((loss.code, loss.severity) == ("schema_changed", "info") for loss in sent.losses)


@pytest.mark.parametrize("target", MODELS)
def test_a_sound_schema_is_left_alone_whatever_its_names_and_data(target):
    data = {"type": "ARRAY", "$top": None}
    schema = record(type=TEXT | {"pattern": r"\\p{2}(?<!a)"}, items={"type": "object", "default": data}, pattern=NUMBER)
    sent, tool = send(target, schema)
    assert (tool.parameters, sent.losses) == (schema, [])


def test_a_schema_that_was_changed_since_it_was_last_sent_is_looked_at_again():
    schema = record(ports={"type": "array"}, day=dict(TEXT))
    send("openai-chat", schema)[0].data["tools"][0]["function"]["parameters"].clear()
    schema["properties"]["day"]["type"] = "integer"
    assert send("openai-chat", record(ports={"type": "array"}, day=TEXT))[1].parameters["properties"]["day"] == TEXT
    assert send("openai-chat", schema)[1].parameters["properties"]["day"] == {"type": "integer"}


@pytest.mark.parametrize(("target", "given"), [("mistral", None), ("openai-chat", {"type": "object"})])
def test_a_tool_without_arguments_lists_none(target, given):
    assert send(target, given)[1].parameters == record()


@pytest.mark.parametrize("field", ["responseSchema", "responseJsonSchema"])
def test_geminis_older_dialect_is_read_from_either_field(field):
    schema = {"type": "OBJECT", "properties": {"a": {"type": "STRING", "nullable": True}, "b": {"type": "NUMBER"}}}
    body = {"contents": [], "generationConfig": {field: schema | {"propertyOrdering": ["b", "a"]}}}
    read = tw.decode_request(body, "gemini").output_format.schema
    assert json.dumps(read) == json.dumps(record(b=NUMBER, a={"type": ["string", "null"]}))


ODD = {
    "type": "object",
    "properties": {
        "$top": NUMBER,
        "filter[port]": {"type": "array", "items": {"$ref": "#/$defs/range"}},
        "filter(port)": {"$ref": "#/properties/$top"},
    },
    "required": ["$top"],
    "$defs": {"range": record("größer als", **{"größer als": NUMBER}) | {"additionalProperties": False}},
}
ODD_ARGUMENTS = {"$top": 3, "filter[port]": [{"größer als": 1}], "filter(port)": 2}
ODD_HISTORY = [
    ASK,
    Message("assistant", [ToolCall("c", "tide", json.dumps(ODD_ARGUMENTS))]),
    Message.tool_result("c", ""),
]


@pytest.mark.parametrize("target", ["anthropic", "bedrock", "openrouter"])
@pytest.mark.parametrize("route", ROUTES)
def test_odd_property_names_reach_claude_and_come_back(target, route):
    sent, tool = send(target, ODD, history=ODD_HISTORY)
    arguments = tw.decode_request(sent.data, target).messages[1].tool_calls[0].arguments
    arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    assert len(arguments) == 3
    assert all(
        name.isidentifier() and name.isascii() for name in [*arguments, *tool.parameters["$defs"]["range"]["required"]]
    )
    assert takes(tool.parameters | {"additionalProperties": False}, arguments)
    assert route(reply_of(ToolCall("d", "tide", arguments)), sent.context) == [("tide", None, ODD_ARGUMENTS)]


class Buoy(pydantic.BaseModel):
    kind: Literal["buoy"]
    depth: float = 2.5


class Pier(pydantic.BaseModel):
    kind: Literal["pier"]


class Query(pydantic.BaseModel):
    port: str
    days: int = 1
    note: str | None = None
    tags: set[str] = pydantic.Field(default_factory=set)
    chart: pydantic.AnyUrl | None = None
    position: tuple[float, float] = (0, 0)
    gauge: Annotated[Buoy | Pier, pydantic.Field(discriminator="kind")]
    home: Pier = pydantic.Field(description="Where it lies.")
    then: "Query | None" = None


NEEDED = {"port": "Cork", "gauge": {"kind": "buoy"}, "home": {"kind": "pier"}}


@pytest.mark.parametrize("target", ["openai-chat", "openai-responses"])
@pytest.mark.parametrize("route", ROUTES)
def test_a_pydantic_tool_stays_strict_and_its_optional_arguments_optional(target, route):
    sent, tool = send(target, Query.model_json_schema(), strict=True)
    written = dict.fromkeys(Query.model_fields) | NEEDED | {"gauge": {"kind": "buoy", "depth": None}}
    assert tool.strict
    assert takes(tool.parameters, written)
    assert not takes(tool.parameters, written | {"port": None})
    assert not any(word in sent.json for word in (b'"oneOf"', b'"uri",', b'"uniqueItems"', b'"prefixItems"'))
    assert route(reply_of(ToolCall("c", "tide", written)), sent.context) == [("tide", None, NEEDED)]


def test_a_pydantic_answer_stays_strict_and_is_valid_as_it_is_written():
    _, shape = answer_format("openai-chat", Query.model_json_schema())
    answer = Query(**NEEDED).model_dump(mode="json")
    assert shape.strict
    assert takes(shape.schema, answer)
    assert not takes(shape.schema, answer | {"days": None})


@pytest.mark.parametrize(
    "schema",
    [
        record(note={"type": ["string", "null"]}),
        record("inner", note=TEXT, inner=record("note", note={"type": ["string", "null"]})),
    ],
)
def test_strict_goes_where_null_could_not_stand_for_absence(schema):
    _, tool = send("openai-chat", schema, strict=True)
    assert (tool.strict, tool.parameters) == (False, schema)


BASE = {"$defs": {"base": record("port", port=TEXT)}}
BOTH = {"port": "Cork", "height": 4}


@pytest.mark.parametrize("target", ["anthropic", "openai-chat"])
@pytest.mark.parametrize(
    ("inner", "value", "closes"),
    [
        ({"allOf": [{"$ref": "#/$defs/base"}, record("height", height=NUMBER)]}, BOTH, True),
        ({"$ref": "#/$defs/base"} | record("height", height=NUMBER), BOTH, True),
        ({"allOf": [{"$ref": "#/$defs/base"}], "description": "A port."}, {"port": "Cork"}, True),
        ({"type": "object", "oneOf": [record("port", port=TEXT), record("a", a=TEXT)]}, {"port": "Cork"}, True),
        ({"type": ["string", "null"], "enum": ["neap", None]}, None, True),
        (TEXT | {"nullable": True, "format": "binary"}, None, True),
        ({"type": "object"}, BOTH, False),
        (record(), BOTH, False),
        ({}, BOTH, False),
        (record("port", port=TEXT) | {"additionalProperties": {}}, BOTH, False),
        (record("port", "height", port=TEXT), BOTH, False),
        (record("port", port=TEXT) | {"unevaluatedProperties": NUMBER}, BOTH, False),
        (record("port", port=TEXT) | {"dependentRequired": {"port": ["height"]}}, BOTH, False),
        (record("port", port=TEXT) | {"anyOf": [record("height", height=NUMBER)]}, BOTH, False),
        (record("port", port=TEXT) | {"if": TEXT, "else": record("height", height=NUMBER)}, BOTH, False),
        ({"allOf": [{"$ref": "#"}, record("height", height=NUMBER)]}, None, False),
    ],
)
def test_closing_keeps_what_a_schema_took_or_is_not_done(target, inner, value, closes):
    schema = record("it", it=inner) | BASE
    sent, shape = answer_format(target, schema)
    if closes:
        assert shape.strict
        assert takes(shape.schema, {"it": value})
        assert not takes(shape.schema, {"it": value, "more": 1})
    else:
        assert json.dumps(schema, separators=(",", ":")) in sent.data.get("system", sent.json.decode())
        assert not (shape and shape.strict)


def test_claude_gets_no_list_of_types_beside_an_enum():
    _, shape = answer_format("anthropic", record("kind", kind={"type": ["string", "null"], "enum": ["neap", None]}))
    assert shape.schema["properties"]["kind"] == {"anyOf": [TEXT | {"enum": ["neap"]}, {"type": "null"}]}


@pytest.mark.parametrize("target", MODELS)
@pytest.mark.parametrize("schema", [record("a", a=TEXT) | {"description": "A tide."}, {"type": "object"}])
def test_an_output_formats_description_arrives(target, schema):
    assert b"In Breton." in answer_format(target, schema, description="In Breton.")[0].json


def test_the_request_for_json_stays_when_a_later_turn_has_the_word():
    def opening(*more):
        request = Request([ASK, *more], output_format=OutputFormat())
        return tw.encode_request(request, "openai-chat", model="gpt-5").data["messages"][:2]

    assert opening() == opening(Message.assistant("{}"), Message.user("See tides.json"))


MANY = [Function(f"port_{n}", f"Port {n}.", record("at", at={"$ref": "#/$defs/base"}) | BASE) for n in range(140)]


@pytest.mark.parametrize("route", ROUTES)
def test_tools_past_the_limit_can_still_be_called(route):
    given = {"at": {"port": "Cork"}}
    history = [ASK, Message("assistant", [ToolCall("c", "port_139", given)]), Message.tool_result("c", "ok")]
    sent = tw.encode_request(Request(history, tools=MANY), "openai-chat", model="gpt-5")
    caller, call = sent.data["tools"][-1]["function"], sent.data["messages"][1]["tool_calls"][0]["function"]
    assert (len(sent.data["tools"]), call["name"]) == (128, caller["name"])
    assert takes(caller["parameters"], json.loads(call["arguments"]))
    assert not takes(caller["parameters"], {"name": "port_139", "arguments": {"at": {}}})
    assert route(reply_of(ToolCall("d", **call)), sent.context) == [("port_139", None, given)]


def test_a_forced_tool_past_the_limit_is_offered_alone():
    request = Request([ASK], tools=MANY, tool_choice=ToolChoice("required", ["port_139"]))
    sent = tw.encode_request(request, "openai-chat", model="gpt-5").data
    assert ([tool["function"]["name"] for tool in sent["tools"]], sent["tool_choice"]) == (["port_139"], "required")
