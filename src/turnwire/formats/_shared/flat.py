"""What Ollama and Cohere share: their tools, a message for each result, and no field for a signature."""

from collections.abc import Callable, Sequence
from typing import Any

from ...mapping.reading import Reading
from ...mapping.tables import given, optional
from ...mapping.writing import Writing
from ...model.neutral import Function, Message, Opaque, Tool, ToolCall, ToolResult
from ...model.signatures import GOOGLE, ID_SEPARATOR


def read_tool(tool: Any, reading: Reading) -> Function:
    return Function(tool.function.name, given(tool.function.description), given(tool.function.parameters))


def write_tools(tools: Sequence[Tool], wire: Any, writing: Writing) -> list[Any]:
    """`wire` holds the format's structs."""

    def write(tool: Tool, writing: Writing) -> Any:
        if isinstance(tool, Opaque):
            return tool.value
        description, schema = optional(tool.description), optional(tool.parameters)
        return wire.Tool(
            type="function", function=wire.Function(name=tool.name, description=description, parameters=schema)
        )

    return writing.each(tools, write)


def write_results(message: Message, write: Callable[[ToolResult, Writing], Any], writing: Writing) -> Sequence[Any]:
    nodes = writing.each(message.results, write)
    return [writing.restore(node, message) for node in nodes] if message.provider_options else nodes


def signed_id(call: ToolCall) -> str:
    """An id is all that their clients echo, so Gemini's signature rides at its end."""
    signature = call.signature
    return call.id + ID_SEPARATOR + signature.value if signature and signature.issuer == GOOGLE else call.id
