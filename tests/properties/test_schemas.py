"""Any schema, however odd, is fitted without a crash, and a sound one still takes the values that it was made for."""

from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import turnwire as tw

MODELS = {"anthropic": "claude-sonnet-4-5", "openai-chat": "gpt-5", "gemini": "gemini-2.5-pro"}
KEYWORDS = (
    "type properties required items prefixItems additionalItems additionalProperties anyOf oneOf allOf $ref $defs enum"
    " const default nullable pattern format minimum exclusiveMinimum minItems minProperties description $top a"
)
WORDS = st.sampled_from(["object", "ARRAY", "string", "null", "#", "#/$defs/a", "#/properties/$top", "a", "\\p{L}"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner, max_size=5),
    max_leaves=25,
)


def request_with(schema):
    tools, shape = [tw.Function("tide", None, schema, strict=True)], tw.OutputFormat(schema, strict=True)
    return tw.Request([tw.Message.user("Tide?")], tools=tools, output_format=shape)


@given(st.dictionaries(st.sampled_from(KEYWORDS.split()), JUNK, max_size=5))
def test_no_schema_crashes_a_repair(inner):
    for schema in (inner, {"type": "object", "properties": {"a": inner}, "$defs": {"a": inner}}):
        for target, model in MODELS.items():
            assert tw.encode_request(request_with(schema), target, model=model).json


def _record(members):
    schema = {"type": "object", "properties": {name: inner for name, (inner, _) in members.items()}}
    return schema | {"required": list(members)}, {name: value for name, (_, value) in members.items()}


def _compound(inner):
    def records(names):
        return st.dictionaries(st.sampled_from(names), inner, min_size=1).map(_record)

    return st.one_of(
        records("ab"),
        inner.map(lambda one: ({"type": "array", "items": one[0]}, [one[1]])),
        st.tuples(inner, inner).map(lambda two: ({"anyOf": [two[0][0], two[1][0]]}, two[1][1])),
        st.tuples(records("ab"), records("cd")).map(
            lambda two: ({"allOf": [two[0][0], two[1][0]]}, two[0][1] | two[1][1])
        ),
    )


SCALARS = [({"type": "string"}, "neap"), ({"type": ["string", "null"], "enum": ["neap", None]}, None)]
WITH_VALUE = st.recursive(st.sampled_from([*SCALARS, ({"type": "object"}, {"any": 1})]), _compound, max_leaves=6)


@given(WITH_VALUE)
def test_a_fitted_schema_still_takes_its_value(pair):
    schema, value = _record({"it": pair})
    for target, model in MODELS.items():
        sent = tw.decode_request(tw.encode_request(request_with(schema), target, model=model).data, target)
        Draft202012Validator(sent.tools[0].parameters).validate(value)
