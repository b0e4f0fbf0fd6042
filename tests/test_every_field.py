"""Each field of each struct that a request or a reply can hold goes home, and elsewhere arrives or is reported.

Bodies are grown from the schemas, one field at a time, so a new field is tried without a new test.
"""

import re
from collections import Counter

import pytest
from msgspec import inspect

import turnwire as tw
from turnwire.api.conformance import _REQUEST, _RESPONSE, _with
from turnwire.codec.values import pointer
from turnwire.mapping.registry import FORMATS, NEUTRAL

from .test_conformance import inputs

ELSEWHERE = {"openai-chat": "gpt-5", "anthropic": "claude-sonnet-4-5"}
VISITS = 40  # of one kind of place, since a neighbour may shadow a field or make a body invalid
UNKNOWN = "unheard_of"
# Framing and totals, what the test's own `model` replaces, and what is the application's or goes without saying.
LABELS = r"\.(model\w*|role|index|object|mode|auto|total\w+|\w+_miss_tokens|created\w*|continue_final_message)$"
LABELS += r"|^(ImageOcr|OcrLine)\."
LABELS += r"|^(TokenLogprob|TopCandidates)\."  # they arrive or are reported as a list, less one tokenizer's ids
LABELS += r"|^CacheDetail\.ttl$"  # five minutes go without saying, and test_citations.py follows the hour
# A reply that holds an error or a result raises, and one that is whole is done.
NO_REPLY = r"^(Error|FunctionResponse)\.|^Response\.(error|done)$|^Message\.tool_(call_id|name)$"
EXEMPT = {"request": re.compile(LABELS), "response": re.compile(f"{LABELS}|{NO_REPLY}")}
BODIES = [
    (name, kind)
    for name in tw.FORMAT_NAMES
    for kind in ("request", "response")
    if name == FORMATS[name].family != NEUTRAL and getattr(FORMATS[name], kind) and not FORMATS[name].read_only
]
THINKING = tw.Request([tw.Message.user("Tide?")], reasoning=tw.ReasoningSettings(True, "high"))
SEEDS = {"request": [_REQUEST, THINKING], "response": [_RESPONSE]}
SAMPLES = {
    inspect.StrType: ["c2VudGluZWw=", '{"type": "object"}'],
    inspect.IntType: [3, 5],
    inspect.FloatType: [0.25, 0.5],
}
SAMPLES |= {inspect.BoolType: [True, False], inspect.NoneType: []}


def options(info):
    return info.types if isinstance(info, inspect.UnionType) else [info]


def values(info):
    """Values of a type. A struct has only what it requires."""
    for option in options(info):
        if isinstance(option, inspect.StructType):
            tag = {option.tag_field: option.tag} if option.tag else {}
            yield tag | {field.encode_name: next(values(field.type)) for field in option.fields if field.required}
        elif isinstance(option, inspect.LiteralType):
            yield from filter(None, option.values)
        elif isinstance(option, inspect.CollectionType):
            yield from ([item] for item in values(option.item_type))
        elif isinstance(option, inspect.DictType):
            yield from ({key: item} for item in values(option.value_type) for key in ("title", "description"))
        else:
            yield from SAMPLES.get(type(option), ["value", "other"])


def objects(value, info, path=()):
    for option in options(info):
        if isinstance(option, inspect.CollectionType) and type(value) is list:
            for index, item in enumerate(value):
                yield from objects(item, option.item_type, (*path, index))
        elif isinstance(option, inspect.StructType) and type(value) is dict and option.tag in (None, value.get("type")):
            yield option, value, path
            for field in option.fields:
                yield from objects(value.get(field.encode_name), field.type, (*path, field.encode_name))


def leaves_within(info, found):
    """Each struct's fields that hold no struct, and a key that it does not know."""
    for option in options(info):
        if isinstance(option, inspect.CollectionType):
            leaves_within(option.item_type, found)
        elif isinstance(option, inspect.StructType) and f"{option.cls.__name__}.{UNKNOWN}" not in found:
            found.add(f"{option.cls.__name__}.{UNKNOWN}")
            for field in option.fields:
                if holds_structs(field.type):
                    leaves_within(field.type, found)
                elif field.encode_name != "type":
                    found.add(f"{option.cls.__name__}.{field.encode_name}")
    return found


def holds_structs(info):
    return any(
        holds_structs(option.item_type)
        if isinstance(option, inspect.CollectionType)
        else isinstance(option, inspect.StructType)
        for option in options(info)
    )


class Growth:
    def __init__(self, name, kind):
        self.name, self.kind, self.coverage = name, kind, FORMATS[name].coverage
        self.root = inspect.type_info(next(iter(getattr(FORMATS[name], kind).codec.slot.structs.values())).cls)
        self.target = next(other for other in ELSEWHERE if other != name)
        self.leaves, self.visits, self.pending = {}, Counter(), []
        self.silent = {leaf for leaf in leaves_within(self.root, set()) if not EXEMPT[kind].search(leaf)}
        self.not_home = []

    def within(self, info):
        if id(info) not in self.leaves:
            self.leaves[id(info)] = leaves_within(info, set())
        return self.leaves[id(info)]

    def translate(self, body, source, target, **more):
        try:
            return getattr(tw, f"translate_{self.kind}")(body, source, target, **more)
        except tw.TurnwireError:
            return None

    def away(self, body):
        return self.translate(body, self.name, self.target, model=ELSEWHERE[self.target])

    def grow(self, bodies):
        for body in bodies:
            self.find_objects(body, body, self.root, ())
        for body, struct, value, path in self.pending:
            if self.silent & self.within(struct):
                self.try_fields(body, struct, value, path)

    def find_objects(self, body, new, info, at):
        for struct, value, path in objects(new, info, at):
            keys = [step for step in path if type(step) is str]
            place = struct.cls, *keys[-3:], str(value.get("type")), str(value.get("role")), not value
            self.visits[place] += 1
            if self.visits[place] <= VISITS:
                self.pending.append((body, struct, value, path))

    def try_fields(self, body, struct, value, path):
        before = self.away(body)
        self.try_value(body, before, f"{struct.cls.__name__}.{UNKNOWN}", (*path, UNKNOWN), "value")
        for field in struct.fields:
            key, inner = field.encode_name, self.within(field.type)
            if self.coverage.is_quiet(key, self.kind == "response"):
                self.silent -= inner
            for sample in [sample for sample in values(field.type) if sample != value.get(key)]:
                self.try_value(body, before, f"{struct.cls.__name__}.{key}", (*path, key), sample)
                if key in ("type", "role") and path:
                    self.find_objects(_with(body, (*path, key), sample), value | {key: sample}, struct, path)
                elif inner & self.silent and path.count(key) < 3:
                    self.find_objects(_with(body, (*path, key), sample), sample, field.type, (*path, key))

    def try_value(self, body, before, field, path, sample):
        if field not in self.silent:
            return
        grown, at = _with(body, path, sample), pointer(path)
        if not (stored := self.translate(grown, self.name, NEUTRAL)):
            return
        if getattr(self.translate(stored.json, NEUTRAL, self.name), "data", None) != grown:
            self.not_home.append(grown)
        after = self.away(grown)
        if (
            self.coverage.is_quiet(path[-1], self.kind == "response")
            or (
                after
                and any(loss.path and (at.startswith(loss.path) or loss.path.startswith(at)) for loss in after.losses)
            )
            or (before and (not after or after.json != before.json))
        ):
            self.silent.remove(field)


@pytest.mark.parametrize(("name", "kind"), BODIES)
def test_no_field_of_a_schema_vanishes(name, kind):
    growth = Growth(name, kind)
    growth.grow(
        [*(growth.translate(seed, NEUTRAL, name, model="any").data for seed in SEEDS[kind]), *inputs(name, kind)]
    )
    assert (sorted(growth.silent), growth.not_home) == ([], [])
