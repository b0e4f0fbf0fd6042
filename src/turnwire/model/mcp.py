"""The tools and results of the Model Context Protocol, known by their shape, so that `mcp` is never imported."""

from collections.abc import Mapping
from typing import Any, Protocol

from turnwire_types.core import Text

from ..codec.plain import to_plain
from ..codec.values import Json, dumps, loads
from ..errors import TurnwireError
from .media import Media

_BLOCKS = ("TextContent", "ImageContent", "AudioContent", "EmbeddedResource", "ResourceLink")


class Tool(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str | None: ...


def read_tool(tool: Any) -> tuple[str | None, str | None, Json] | None:
    """Its name, description and schema, if it is one."""
    if (schema := _member(tool, "inputSchema", "input_schema")) is not None:
        return _member(tool, "name"), _member(tool, "description") or _member(tool, "title"), to_plain(schema, [])
    if isinstance(tool, Mapping):
        raise TurnwireError("an MCP tool has an `inputSchema`: for a schema of your own, use Function(name, ...)")
    return None


def is_result(value: Any) -> bool:
    """By its class, since a tool's own data may have the same keys."""
    return any(cls.__name__ == "CallToolResult" for cls in type(value).__mro__)


def is_block(value: Any) -> bool:
    """Of a result's `content`, which people often pass by itself."""
    return type(value).__name__ in _BLOCKS and type(value).__module__.startswith("mcp")


def read_block(block: Any) -> Text | Media:
    return _part(block.model_dump(mode="json", by_alias=True))


def read_result(result: Any) -> tuple[Any, bool]:
    """Its output, and whether that is an error."""
    parts = list(map(read_block, result.content))
    texts = [part.text for part in parts if type(part) is Text]
    is_error = bool(_member(result, "isError", "is_error"))
    if (data := _member(result, "structuredContent", "structured_content")) is not None:
        if not parts:
            return data, is_error
        # Servers should repeat it as text, and Python's wraps a value that is no object under `result`.
        if not (type(data) is dict and list(data) == ["result"]) and data not in map(loads, texts):
            parts.append(Text(dumps(data)))
    return "".join(texts) if len(texts) == len(parts) < 2 else parts, is_error


def _part(block: Json) -> Text | Media:
    match block:
        case {"type": "text", "text": str(text)}:
            return Text(text)
        case {"type": "image" | "audio", "data": str(data), "mimeType": str(media_type)}:
            return Media(media_type, data)
        case {"type": "resource", "resource": {"uri": uri, "text": str(text)}}:
            return Text(f"[{uri}]\n{text}")
        case {"type": "resource", "resource": {"uri": uri, "blob": str(data)} as resource}:
            return Media(resource.get("mimeType") or "*/*", data, filename=str(uri).rpartition("/")[2] or None)
    # Such as a link to a resource, which only the client can follow.
    return Text(dumps({key: value for key, value in block.items() if value is not None and key != "_meta"}))


def _member(thing: Any, *spellings: str) -> Any:
    """Version 1 of the package spells names as the protocol does, and version 2 in snake case."""
    found = (thing.get(name) if isinstance(thing, Mapping) else getattr(thing, name, None) for name in spellings)
    return next((value for value in found if value is not None), None)
