"""The history's calls, with their arguments as the repaired tools take them. `reply/originals.py` is the way back."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....codec.values import rekeyed
from ....mapping.tables import invert
from ....mapping.writing import Writing, parse_arguments
from ....model.neutral import Message, OriginalTool, ToolCall
from ...walk import map_parts
from .names import context_key


def fit_arguments(
    messages: Sequence[Message], tools: Mapping[str, OriginalTool], writing: Writing
) -> Sequence[Message]:
    renamed = {key: invert(tool.properties) for key, tool in tools.items() if tool.properties}
    callers = {member: key for key, tool in tools.items() for member in tool.bundle}

    def change(part: Any, _: object) -> Any:
        if type(part) is not ToolCall or not ((key := context_key(part)) in renamed or key in callers):
            return part
        if (arguments := parse_arguments(text) if isinstance(text := part.arguments, str) else text) is None:
            return part
        arguments = rekeyed(arguments, renamed.get(key, {}))
        if key in callers:
            return writing.changed(part, name=callers[key], arguments={"name": key, "arguments": arguments})
        return writing.changed(part, arguments=arguments)

    return [map_parts(message, change, writing) for message in messages] if renamed or callers else messages
