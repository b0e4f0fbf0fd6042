"""Faults against a standalone schema, and what a provider would not take."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.protocols import Validator

from ..api.translate import translate_request
from ..codec.values import Json, pointer, quote
from ..errors import ProtocolError
from ..mapping.registry import FORMATS, NEUTRAL
from ..model.neutral import Profile
from .schemas import load_schema, schema_names
from .shapes import family

_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}


@cache
def named_validator(name: str) -> Validator:
    return Draft202012Validator(load_schema(name))


def schema_name(format: str, document: str) -> str:
    """A dialect has its parent's schema wherever it has none of its own."""
    if format == NEUTRAL:
        return document
    return own if (own := f"{format}.{document}") in schema_names() else f"{family(format)}.{document}"


@cache
def validator_for(format: str, kind: str) -> Validator:
    schema = load_schema(schema_name(format, "request" if kind in ("messages", "transcript") else kind))
    at = FORMATS[format].paths["messages"]
    if kind == "messages":
        schema["$ref"] += "/properties" + at
    elif kind == "transcript":  # what only a request to be sent must have is stated apart, in `allOf`
        root = schema["$defs"]["Request"]
        root["allOf"] = [rule for rule in root.get("allOf", ()) if "required" not in rule]
    return Draft202012Validator(schema)


def schema_faults(validator: Validator, value: Any) -> list[ProtocolError]:
    found = (fault for error in validator.iter_errors(value) for fault in _explain(error))
    return [ProtocolError(message, path) for path, message in dict.fromkeys(found)]


def _explain(error: ValidationError) -> Iterator[tuple[str, str]]:
    """jsonschema's own messages quote the whole value, and stop at a union."""
    path = pointer(error.absolute_path)
    value: Any = error.instance
    rule: Any = error.validator_value
    match error.validator:
        case "oneOf" | "anyOf" if error.context:
            yield from _explain_union(error)
        case "required":
            yield from ((path, f"missing `{key}`") for key in rule if key not in value)
        case "additionalProperties" if isinstance(error.schema, dict):
            known = error.schema.get("properties", ())
            yield from ((path + pointer([key]), "unknown field") for key in value if key not in known)
        case "type" | "enum" | "const":
            yield path, _expected([error])
        case "not" if "propertyNames" in rule:
            yield path, "has no field of this kind of document"
        case "dependentRequired":
            needed = (other for key in rule if key in value for other in rule[key])
            yield from ((path, f"missing `{key}`") for key in needed if key not in value)
        case "not" | None:
            yield path, "not allowed here"
        case keyword:
            yield path, f"breaks the rule `{keyword}`" + (f": {rule}" if isinstance(rule, int | float | str) else "")


def _explain_union(union: ValidationError) -> Iterator[tuple[str, str]]:
    """Follow the alternative that the value was meant to be: the one with its JSON type and its tag."""
    branches: dict[Any, list[ValidationError]] = {}
    options: Any = union.validator_value
    # What an open schema says of unknown kinds is no help with a known one.
    context = [error for error in union.context if options[error.relative_schema_path[0]].get("$comment") != "unknown"]
    for error in context:
        branches.setdefault(error.relative_schema_path[0], []).append(error)
    if meant := [errors for errors in branches.values() if not any(map(_is_mismatch, errors))]:
        yield from min(([fault for error in errors for fault in _explain(error)] for errors in meant), key=len)
        return
    mismatches = list(filter(_is_mismatch, context))
    deepest = max(len(error.relative_path) for error in mismatches)
    nearest = [error for error in mismatches if len(error.relative_path) == deepest]
    yield pointer(nearest[0].absolute_path), _expected(nearest)


def _is_mismatch(error: ValidationError) -> bool:
    at = list(error.relative_path)
    return error.validator in ("type", "enum", "const") and (not at or at == ["type"])


def _expected(errors: Sequence[ValidationError]) -> str:
    options: Json = {}
    for error in errors:
        rule: Any = error.validator_value
        for option in rule if type(rule) is list else [rule]:
            options[option if error.validator == "type" else "null" if option is None else repr(option)] = None
    value, names = errors[0].instance, list(options)
    got = quote(value) if type(value) is str else _JSON_TYPES.get(type(value), f"{value!s:.24}")
    return f"expected {' or '.join(names[:8])}{' or another' * (len(names) > 8)}, got {got}"


def refusals(
    body: bytes, format: str, model: str | None, profiles: Sequence[Profile], transcript: bool
) -> list[ProtocolError]:
    """Whatever a request needs repaired to reach its own model, that model would refuse or ignore."""
    try:
        # With no model at all, a request would return unrepaired.
        result = translate_request(body, format, format, model=model or "", profiles=profiles, transcript=transcript)
    except ProtocolError as error:
        return [error]
    return [
        ProtocolError(f"{model or format} would refuse or ignore this ({loss.code}): {loss.message}", loss.path)
        for loss in result.losses
    ]
