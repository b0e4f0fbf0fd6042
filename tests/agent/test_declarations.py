"""Tools and output formats from Python's types, and the model's JSON back into them."""

import enum
from dataclasses import dataclass, field
from datetime import date
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Generic, Literal, NotRequired, TypedDict, TypeVar

import jsonschema
import msgspec
import pydantic
import pytest

import turnwire as tw
from turnwire import Function, Message, OutputFormat, ProtocolError, Text, ToolCall, TurnwireError

from ..samples import MODELS
from ..support import validator


class AsStruct(msgspec.Struct):
    """A stay in port."""

    port: str
    days: list[int] = []


@dataclass
class AsDataclass:
    """A stay in port."""

    port: str
    days: list[int] = field(default_factory=list)


class AsTypedDict(TypedDict):
    """A stay in port."""

    port: str
    days: NotRequired[list[int]]


class AsModel(pydantic.BaseModel):
    """A stay in port."""

    port: str
    days: list[int] = []


async def as_function(port: "str", days: "list[int] | None" = None) -> "Unimported":  # noqa: F821
    """A stay in port."""


class Route(msgspec.Struct):
    stay: AsModel
    then: "Route | None" = None


class Berth(enum.Enum):
    NORTH = "north"


CLASSES = [AsStruct, AsDataclass, AsTypedDict, AsModel]


def call(arguments):
    return ToolCall("c1", "tool", arguments)


def refusal(arguments, into):
    with pytest.raises(ProtocolError) as raised:
        call(arguments).parse(into)
    return raised.value


@pytest.mark.parametrize("source", [*CLASSES, as_function])
def test_every_kind_of_source_gives_the_same_tool(source):
    tool = Function.of(source)
    assert (tool.name, tool.description) == (source.__name__, "A stay in port.")
    assert (tool.parameters["type"], list(tool.parameters["properties"])) == ("object", ["port", "days"])
    assert tool.parameters["required"] == ["port"] and "$defs" not in tool.parameters
    stay = {"port": "Cork", "days": [1]}
    for arguments in (stay, '{"port": "Cork", "days": [1.0]}'):
        assert call(arguments).parse(source) == (stay if source is as_function else source(**stay))
    assert refusal({"port": "Cork", "days": [1, "soon"]}, source).path == "/days/1"
    assert refusal("{}", source).path == "/port"


@pytest.mark.parametrize("target", ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"])
@pytest.mark.parametrize("source", CLASSES)
def test_targets_take_them_with_nothing_lost(source, target):
    tools, shape = [Function.of(source, strict=target != "gemini" or None)], OutputFormat.of(source, strict=True)
    request = tw.Request([Message.user("Hi")], tools=tools, output_format=shape)
    validator(f"{target}.request").validate(tw.encode_request(request, target, model=MODELS[target], strict=True).data)


def test_a_function_gets_its_arguments_as_their_types():
    def book(
        stay: AsModel,
        route: Route,
        day: Annotated[date, "The day of arrival."],
        papers: Path,
        berth: Berth = Berth.NORTH,
        crew: int = pydantic.Field(2, gt=0, description="How many."),
        note=None,
    ): ...

    schema = Function.of(book).parameters
    assert schema["required"] == ["stay", "route", "day", "papers"]
    assert [schema["properties"][name]["description"] for name in ("day", "crew")] == [
        "The day of arrival.",
        "How many.",
    ]
    cork = {"port": "Cork"}
    given = {"stay": cork, "route": {"stay": cork, "then": {"stay": cork}}, "day": "2027-01-02", "papers": "a.pdf"}
    jsonschema.validate(given, schema)
    stay = AsModel(port="Cork")
    expected = [stay, Route(stay, Route(stay)), date(2027, 1, 2), Path("a.pdf"), Berth.NORTH, 2, None]
    assert list(call(given).parse(book).values()) == expected
    for wrong, path in [({"crew": 0}, "/crew"), ({"route": {"stay": {}}}, "/route/stay"), ({"keel": 1}, "/keel")]:
        assert refusal(given | wrong, book).path == path
        assert not jsonschema.Draft202012Validator(schema).is_valid(given | wrong)


def test_the_model_neither_sees_nor_sets_what_is_bound():
    class Harbour:
        def moor(self, owner: object, boat: str, **extra):
            """Moor a boat."""

    bound = partial(Harbour().moor, owner="me")
    tool = Function.of(bound)
    assert (tool.name, tool.description, list(tool.parameters["properties"])) == ("moor", "Moor a boat.", ["boat"])
    assert call({"boat": "a", "line": 2}).parse(bound) == {"boat": "a", "line": 2}
    assert refusal({"boat": "a", "owner": "you"}, bound).path == "/owner"
    assert refusal({"boat": "a", "owner": "you"}, partial(Harbour().moor, "me")).path == "/owner"


def test_a_decorated_function_is_the_one_inside():
    assert Function.of(wraps(as_function)(lambda *args, **kwargs: None)) == Function.of(as_function)


def test_a_type_that_holds_itself_keeps_its_definition():
    schema = Function.of(Route).parameters
    checker = jsonschema.Draft202012Validator(schema)
    assert "$ref" not in schema and checker.is_valid({"stay": {"port": "a"}, "then": {"stay": {"port": "b"}}})
    assert not checker.is_valid({"stay": {"port": "a"}, "then": {"stay": {}}})


def test_classes_of_the_same_name_stay_apart():
    first, second = (msgspec.defstruct("Spot", [("at", kind)]) for kind in (int, str))

    def sail(start: first, end: second): ...

    checker = jsonschema.Draft202012Validator(Function.of(sail).parameters)
    assert checker.is_valid({"start": {"at": 1}, "end": {"at": "a"}})
    assert not checker.is_valid({"start": {"at": 1}, "end": {"at": 1}})


def test_pydantics_faults_are_all_told_without_its_labels():
    class Trip(pydantic.BaseModel):
        stay: AsModel | int
        speed: Literal["slow"] = pydantic.Field(alias="a/b")

    error = refusal({"stay": {"port": 1}, "a/b": "fast"}, Trip)
    assert error.path == "/stay/port" and "/a~1b" in str(error) and "AsModel" not in str(error)


def test_a_dataclass_may_use_pydantics_bounds():
    @dataclass
    class Crew:
        size: Annotated[int, pydantic.Field(gt=0)]

    assert Function.of(Crew).parameters["properties"]["size"]["exclusiveMinimum"] == 0
    assert (call({"size": 1}).parse(Crew), refusal({"size": 0}, Crew).path) == (Crew(1), "/size")


def test_an_enum_has_a_type():
    def steer(to: Literal["port", "starboard"]): ...

    assert Function.of(steer).parameters["properties"]["to"] == {"type": "string", "enum": ["port", "starboard"]}


def test_a_generic_class_has_a_plain_name():
    Item = TypeVar("Item")

    class Page(pydantic.BaseModel, Generic[Item]):
        items: list[Item]

    assert OutputFormat.of(Page[int]).name == "Page"


def positional(port, /): ...
def unresolved(port: "Nowhere"): ...  # noqa: F821
def opaque(lock: type(iter([]))): ...


@pytest.mark.parametrize("source", [lambda: None, int, positional, unresolved, opaque, {"name": "x"}, "tide", None])
def test_what_is_no_tool_is_refused(source):
    with pytest.raises(TurnwireError):
        Function.of(source)


@pytest.mark.parametrize("arguments", ['{"port": "Co', "[1]", '"Cork"', "[" * 100_000], ids=range(4))
def test_arguments_that_are_no_object(arguments):
    with pytest.raises(ProtocolError):
        _ = call(arguments).args


def test_args_are_the_callers_own():
    stored = call({"ports": ["Cork"]})
    stored.args["ports"].clear()
    assert (stored.args, call("").args) == ({"ports": ["Cork"]}, {})


@pytest.mark.parametrize(
    "parts",
    [
        [Text('{"port": '), Text('"```"}')],
        [Text('Here it is:\n```json\n{"port": "```"}\n```')],
        [tw.Reasoning("{}"), Text("Looking.", phase="commentary"), Text('{"port": "```"}', phase="final_answer")],
    ],
)
@pytest.mark.parametrize("cls", CLASSES)
def test_a_reply_parses(parts, cls):
    assert Message("assistant", parts).parse(cls) == cls(port="```")


def test_a_reply_parses_as_a_list():
    assert OutputFormat.of(list[AsModel]).schema["type"] == "array"
    assert Message.assistant('[{"port": "Cork"}]').parse(list[AsModel]) == [AsModel(port="Cork")]


@pytest.mark.parametrize(
    ("part", "words"),
    [(Text("No.", refusal=True), "refused: 'No.'"), (Text('{"port'), "malformed"), (call({}), "tool calls")],
)
def test_a_reply_that_is_no_answer_says_why(part, words):
    with pytest.raises(ProtocolError, match=words):
        Message("assistant", [part]).parse(AsStruct)


def test_a_tool_choice_may_be_a_bare_mode():
    request = tw.Request([Message.user("Hi")], tools=[Function.of(AsStruct)], tool_choice="required")
    assert tw.encode_request(request, "anthropic", model="claude-haiku-4-5").data["tool_choice"] == {"type": "any"}
    with pytest.raises(ProtocolError, match="to name a tool"):
        tw.Request([], tool_choice="AsStruct")


@dataclass
class Sail:
    course: int


@dataclass
class Plan:
    move: AsDataclass | Sail


def test_a_union_that_json_types_do_not_tell_apart():
    def steer(plan: Plan, marks: list[int] | list[str], note: object = None): ...

    arguments = {"plan": {"move": {"course": 90}}, "marks": ["buoy"], "note": [1]}
    jsonschema.validate(arguments, Function.of(steer).parameters)
    assert ToolCall("c", "steer", arguments).parse(steer) == arguments | {"plan": Plan(Sail(90))}
    with pytest.raises(ProtocolError, match="/move"):
        Message.assistant('{"move": {"course": "north"}}').parse(Plan)
