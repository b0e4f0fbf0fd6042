"""A user's types and functions as JSON Schemas, and JSON as their values. msgspec or pydantic does the work.

pydantic is imported only for an annotation that holds something of pydantic's, or that msgspec cannot take.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from functools import partial
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

from ..codec.json_schema import rewrite, subschemas
from ..codec.plain import to_plain
from ..codec.values import Json, encode, pointer, quote
from ..errors import TOO_DEEP, ProtocolError, TurnwireError

_DEFINITIONS = "#/$defs/"
_TYPE_NAMES = {str: "string", int: "integer"}
_MAX_FAULTS = 5
_NONE = inspect.Parameter.empty


class Parameter(NamedTuple):
    annotation: Any
    default: Any
    required: bool


def is_function(source: Any) -> bool:
    return callable(source) and not isinstance(source, type) and get_origin(source) is None


def name_of(source: Any) -> str | None:
    """Without the arguments of a generic class, since providers take no brackets."""
    name = getattr(_unwrapped(source), "__name__", None)
    return name.partition("[")[0] if name and name != "<lambda>" else None


def schema_of(source: Any) -> Json:
    """With the docstring as its description, and no `$ref` at its root."""
    definitions: Json = {}
    schema = _signature_schema(source, definitions) if is_function(source) else _schema(source, definitions)
    if root := schema.pop("$ref", None):
        schema = definitions[name := root.removeprefix(_DEFINITIONS)] | schema
        if all(inner.get("$ref") != root for inner in subschemas({"$defs": definitions})):
            del definitions[name]
    schema.pop("title", None)
    if hasattr(source, "__required_keys__"):  # msgspec sorts a TypedDict's keys, and a model writes in schema order
        schema["properties"] = {name: schema["properties"][name] for name in source.__annotations__}
    return rewrite(schema | ({"$defs": definitions} if definitions else {}), _with_type)


def _with_type(schema: Mapping[str, Any]) -> Json:
    """msgspec gives an enum no type, and some providers need one."""
    kinds = {_TYPE_NAMES.get(type(value)) for value in schema.get("enum", ())}
    return {"type": kinds.pop(), **schema} if len(kinds) == 1 and None not in kinds else dict(schema)


def parse(value: Any, source: Any) -> Any:
    """A plain value as an instance of a type, or as a function's keyword arguments."""
    try:
        return _arguments(value, source) if is_function(source) else _convert(value, source, "")
    except RecursionError:
        raise ProtocolError(TOO_DEEP) from None
    except (TypeError, NameError) as error:
        raise TurnwireError(f"{source!r} cannot be read from JSON: {error}") from error


def _unwrapped(function: Any) -> Any:
    return _unwrapped(function.func) if isinstance(function, partial) else function


def _parameters(function: Callable[..., Any]) -> tuple[dict[str, Parameter], bool]:
    """Those that the model fills in, and whether the function takes any others. What a `partial` binds is hidden."""
    plain, bound = _unwrapped(function), function.keywords if isinstance(function, partial) else {}
    scope = getattr(inspect.unwrap(plain if inspect.isroutine(plain) else plain.__call__), "__globals__", {})
    parameters, is_open = {}, False
    for name, given in inspect.signature(function).parameters.items():
        if given.kind is given.POSITIONAL_ONLY:
            raise TurnwireError(f"a tool takes its arguments by name, and `{name}` is positional only")
        is_open |= given.kind is given.VAR_KEYWORD
        if given.kind not in (given.VAR_KEYWORD, given.VAR_POSITIONAL) and name not in bound:
            parameters[name] = _parameter(given, scope)
    return parameters, is_open


def _parameter(given: inspect.Parameter, scope: dict[str, Any]) -> Parameter:
    given = given.replace(annotation=Any) if given.annotation in (_NONE, object, "object") else given
    holder = type("Holder", (), {"__annotations__": {"it": given.annotation}})
    try:  # one at a time, since the return type may name what only a type checker imports
        annotation = get_type_hints(holder, scope, {}, include_extras=True)["it"]
    except NameError as error:
        raise TurnwireError(f"the annotation of `{given.name}` cannot be resolved: {error}") from None
    if hasattr(given.default, "is_required"):  # pydantic's `Field`
        default = given.default.get_default(call_default_factory=True)
        return Parameter(Annotated[annotation, given.default], default, given.default.is_required())
    return Parameter(annotation, given.default, given.default is _NONE)


def _signature_schema(function: Callable[..., Any], definitions: Json) -> Json:
    parameters, is_open = _parameters(function)
    properties = {}
    for name, (annotation, default, required) in parameters.items():
        properties[name] = _schema(annotation, definitions)
        if notes := [note for note in getattr(annotation, "__metadata__", ()) if type(note) is str]:
            properties[name].setdefault("description", " ".join(notes))
        if not required and (default is None or isinstance(default, str | int | float)):
            properties[name]["default"] = to_plain(default, [])
    required_names = [name for name, parameter in parameters.items() if parameter.required]
    schema = {"type": "object", "properties": properties, "required": required_names}
    description = inspect.getdoc(_unwrapped(function))
    return schema | {"additionalProperties": is_open} | ({"description": description} if description else {})


def _schema(annotation: Any, definitions: Json, prefix: str = "") -> Json:
    """It adds what it refers to to `definitions`, under a prefix if another class there has the same name."""
    template, custom = f"{_DEFINITIONS}{prefix}{{}}", dict[str, Any]()
    try:
        if _needs_pydantic(annotation):
            schema: Json = _adapter(annotation).json_schema(ref_template=template.format("{model}"))
            own = schema.pop("$defs", {})
        else:
            hook = partial(_custom_schema, definitions=custom, prefix=f"{prefix}_")
            (schema,), own = msgspec.json.schema_components(
                [annotation], schema_hook=hook, ref_template=template.format("{name}")
            )
    except (TypeError, NameError, RuntimeError) as error:
        raise TurnwireError(f"{annotation!r} has no JSON Schema: {error}") from error
    own = custom | {prefix + name: definition for name, definition in own.items()}
    if any(definitions.get(name, definition) != definition for name, definition in own.items()):
        return _schema(annotation, definitions, f"{prefix}_")
    definitions |= own
    return schema


def _custom_schema(cls: type, definitions: Json, prefix: str) -> Json:
    if issubclass(cls, PurePath):
        return {"type": "string"}
    if not _is_pydantics(cls):
        raise NotImplementedError
    return _schema(cls, definitions, prefix)


def _custom_value(cls: type, value: Any) -> Any:
    if issubclass(cls, PurePath):
        return cls(value)
    if not _is_pydantics(cls):
        raise TurnwireError(f"{cls!r} cannot be read from JSON")
    try:
        return _convert(value, cls, "")
    except ProtocolError as error:
        raise ValueError(str(error)) from None  # msgspec adds the place


def _needs_pydantic(annotation: Any) -> bool:
    """msgspec refuses a union of which a value's JSON type does not tell the member, such as one of two dataclasses."""
    if _is_pydantics(annotation):
        return True
    try:
        msgspec.json.Decoder(annotation)
    except TypeError:
        with suppress(ImportError, TypeError, RuntimeError):  # then msgspec's own error says more
            return bool(_adapter(annotation))
    return False


def _is_pydantics(annotation: Any, outer: tuple[type, ...] = ()) -> bool:
    """A dataclass is if anything in it is, since msgspec would overlook the bounds of a `Field`."""
    if isinstance(annotation, msgspec.StructMeta) or annotation in outer:
        return False
    cls = annotation if isinstance(annotation, type) else type(annotation)
    if hasattr(cls, "__pydantic_validator__") or cls.__module__.startswith(("pydantic", "annotated_types")):
        return True
    if is_dataclass(cls):
        return any(_is_pydantics(hint, (*outer, cls)) for hint in get_type_hints(cls, include_extras=True).values())
    return any(_is_pydantics(argument, outer) for argument in get_args(annotation))


def _adapter(annotation: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(annotation)


def _arguments(value: Json, function: Callable[..., Any]) -> Json:
    parameters, is_open = _parameters(function)
    arguments = {name: item for name, item in value.items() if name not in parameters}
    bound = {*inspect.signature(_unwrapped(function)).parameters, *getattr(function, "keywords", ())}
    if unknown := [name for name in arguments if not is_open or name in bound]:
        expected = ", ".join(parameters) or "none"
        raise ProtocolError(f"unknown argument {quote(unknown[0])}: expected {expected}", pointer(unknown[:1]))
    for name, (annotation, default, required) in parameters.items():
        if name in value:
            is_default = value[name] is None and default is None  # as in `day: int = None`
            arguments[name] = None if is_default else _convert(value[name], annotation, pointer([name]))
        elif required:
            raise ProtocolError(f"missing required argument `{name}`", pointer([name]))
        else:
            arguments[name] = default
    return arguments


def _convert(value: Any, annotation: Any, path: str) -> Any:
    """Through JSON text, for which both libraries know how dates, bytes and sets are spelled."""
    if _needs_pydantic(annotation):
        from pydantic import ValidationError

        try:
            return _adapter(annotation).validate_json(encode(value))
        except ValidationError as error:
            first, *others = [
                ProtocolError(fault["msg"], path + pointer(_steps(fault["loc"], value, fault["type"] == "missing")))
                for fault in error.errors()[:_MAX_FAULTS]
            ]
            also = f"; also: {'; '.join(map(str, others))}" if others else ""
            message = f"{first}{also}" if others else first.message
            raise ProtocolError(message, first.path) from None
    try:  # not strict, since models quote numbers, and Gemini writes 3 as 3.0
        return msgspec.json.decode(encode(value), type=annotation, strict=False, dec_hook=_custom_value)
    except msgspec.ValidationError as error:
        message, _, place = str(error).partition(" - at `")
        steps = re.findall(r"[^.\[\]`]+", place.partition("$")[2].partition("[...]")[0])
        steps += re.findall("^Object (?:missing required|contains unknown) field `(.*)`$", message)
        raise ProtocolError(f"{message:.300}", path + pointer(steps)) from None


def _steps(location: tuple[str | int, ...], value: Any, is_missing: bool) -> Iterator[str | int]:
    """pydantic's location, without the labels that it gives to the branches of a union."""
    for number, step in enumerate(location, 1):
        if (type(value) is dict and step in value) or (type(value) is list and step in range(len(value))):
            value = value[step]  # type: ignore[index]
            yield step
        elif is_missing and number == len(location):
            yield step
