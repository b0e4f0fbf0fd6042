"""A row's tools. Data sets hold them as JSON text as often as not, since Arrow pads objects with null."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import force_setattr

from ...codec.values import Json, dumps, loads
from ...errors import ProtocolError
from ...mapping.hints import SPELLING, escaped
from ...mapping.reading import Reading
from ...mapping.writing import Writing
from ...model.neutral import Function, Opaque, Request, Tool

_VALUES = frozenset({"default", "const", "examples", "enum"})


def read(given: Any, reading: Reading) -> list[Tool] | None:
    listed = (loads(given) if given.strip() else None) if type(given) is str else given
    if listed is not None and type(listed) not in (list, dict):
        raise ProtocolError("expected a list of tools, or its JSON", "/tools")
    tools = [
        loads(tool) if type(tool) is str else tool for tool in ([listed] if type(listed) is dict else listed or ())
    ]
    if "null" in dumps(tools):  # many times as quick as the two walks
        tools = _without_nulls(tools, frozenset() if _is_padded(tools) else _VALUES)
    places = ["/tools" if type(given) is str else f"/tools/{index}" for index in range(len(tools))]
    return [reading.place(_read_tool(tool, at, reading), at) for tool, at in zip(tools, places, strict=True)] or None


def _is_padded(value: Any) -> bool:
    """Whether some property is null, which no schema's is. Then a null default is padding too."""
    if type(value) is not dict:
        return type(value) is list and any(map(_is_padded, value))
    properties = value.get("properties")
    return (type(properties) is dict and None in properties.values()) or any(map(_is_padded, value.values()))


def _without_nulls(value: Any, kept: frozenset[str]) -> Any:
    if type(value) is not dict:
        return [_without_nulls(item, kept) for item in value] if type(value) is list else value
    return {
        key: item if key in kept else _without_nulls(item, kept)
        for key, item in value.items()
        if item is not None or key in kept
    }


def _read_tool(tool: Any, at: str, reading: Reading) -> Tool:
    if type(tool) is not dict:
        raise ProtocolError("a tool must be an object", at)
    if tool.get("type", "function") != "function":
        return Opaque(reading.format.name, tool)
    fields = tool | tool["function"] if type(tool.get("function")) is dict else dict(tool)
    name, description = fields.pop("name", None), fields.pop("description", "")
    schema = fields.pop("parameters", None) or fields.pop("input_schema", None)
    schema = loads(schema) if type(schema) is str else schema
    if type(name) is not str or type(description) is not str or (schema is not None and type(schema) is not dict):
        raise ProtocolError(
            "a tool needs a `name`, and text as its `description` and an object as its `parameters`", at
        )
    made = Function(name, description or None, schema)
    if rest := {key: value for key, value in fields.items() if key not in ("type", "function")}:
        reading.carry(made, escaped(rest))
    return made


def unpad_arguments(request: Request) -> None:
    """In a padded row, a null for a parameter that the tool does not have is another tool's."""
    declared = {tool.name: tool.parameters or {} for tool in request.tools or () if type(tool) is Function}
    for message in request.messages:
        for call in message.tool_calls or ():
            if type(given := call.arguments) is dict and None in given.values() and call.name in declared:
                known = declared[call.name].get("properties")
                if type(known) is dict and not declared[call.name].get("additionalProperties"):
                    force_setattr(call, "arguments", {k: v for k, v in given.items() if v is not None or k in known})


def write(tools: Sequence[Tool] | None, writing: Writing, *, wrapped: bool) -> list[Json]:
    return [
        _write_tool(tool, writing, wrapped) if isinstance(tool, Function) else dict(tool.value) for tool in tools or ()
    ]


def _write_tool(tool: Function, writing: Writing, wrapped: bool) -> Json:
    """Chat templates fail without a description, or without `properties`."""
    schema = dict(tool.parameters or {"type": "object"})
    schema.setdefault("properties", {})
    own = dict(writing.own(tool))
    spelling = {SPELLING: own.pop(SPELLING)} if SPELLING in own else {}
    function = writing.merge({"name": tool.name, "description": tool.description or "", "parameters": schema}, own)
    written: Json = writing.merge({"type": "function", "function": function} if wrapped else function, spelling)
    return written
