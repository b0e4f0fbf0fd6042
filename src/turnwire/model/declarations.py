"""What a request declares with a JSON Schema: its tools, and the form of the reply."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from turnwire_types import core

from ..errors import TurnwireError
from . import mcp


class Function(core.Function, frozen=True):
    """A tool that the client runs."""

    @classmethod
    def of(
        cls,
        source: Callable[..., object] | mcp.Tool | Mapping[str, Any],
        *,
        name: str | None = None,
        description: str | None = None,
        strict: bool | None = None,
    ) -> Self:
        """The tool for a function, for a class that holds the arguments, or for an MCP server's tool.

        Args:
            source: A function, method or `partial`; a msgspec struct, dataclass, TypedDict or pydantic model; or an
                MCP tool, as an object or a dict.
            name: In place of the source's own.
            description: In place of its docstring.
            strict: Have the provider enforce the schema. Optional arguments stay optional.

        Raises:
            TurnwireError: The source has no name, a type has no JSON Schema, or the arguments are not an object.

        Example:
            >>> def high_tide(port: str, day: int = 0) -> str:
            ...     "The next high tide at a port."
            >>> Function.of(high_tide).parameters["required"]
            ['port']
        """
        own_name, own_description, schema = mcp.read_tool(source) or _describe(source)
        if not (name := name or own_name):
            raise TurnwireError(f"{source!r} has no name: pass `name`")
        if schema.get("type", "object") != "object":
            raise TurnwireError(f"a tool's arguments are an object, and {source!r} describes none")
        return cls(name, own_description if description is None else description, schema, strict)


class OutputFormat(core.OutputFormat, frozen=True):
    """The reply must be JSON."""

    @classmethod
    def of(
        cls,
        source: type[object],
        *,
        name: str | None = None,
        description: str | None = None,
        strict: bool | None = None,
    ) -> Self:
        """The format of a reply that `Message.parse(source)` reads.

        Args:
            source: A msgspec struct, dataclass, TypedDict or pydantic model, or a type such as `list[Tide]`.
            name: In place of the class's own.
            description: In place of its docstring.
            strict: Have OpenAI's formats enforce the schema, as the others always do. Their model must then give every
                field, even those with a default.

        Raises:
            TurnwireError: A type has no JSON Schema.
        """
        own_name, own_description, schema = _describe(source)
        return cls(schema, name or own_name, own_description if description is None else description, strict)


def _describe(source: Any) -> tuple[str | None, str | None, Mapping[str, Any]]:
    from . import annotations  # `inspect` is slow to import

    schema = annotations.schema_of(source)
    description = schema.pop("description", None)
    return annotations.name_of(source), description, schema
