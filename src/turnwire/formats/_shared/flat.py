"""What Ollama and Cohere share: a message for each result, and no field for a signature."""

from collections.abc import Callable, Sequence
from typing import Any

from ...mapping.writing import Writing
from ...model.neutral import Message, ToolCall, ToolResult
from ...model.signatures import GOOGLE, ID_SEPARATOR


def write_results(message: Message, write: Callable[[ToolResult, Writing], Any], writing: Writing) -> Sequence[Any]:
    nodes = writing.each(message.results, write)
    return [writing.restore(node, message) for node in nodes] if message.provider_options else nodes


def signed_id(call: ToolCall) -> str:
    """An id is all that their clients echo, so Gemini's signature rides at its end."""
    signature = call.signature
    return call.id + ID_SEPARATOR + signature.value if signature and signature.issuer == GOOGLE else call.id
