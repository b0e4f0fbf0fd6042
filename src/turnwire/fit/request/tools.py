"""Tool definitions."""

from collections.abc import Sequence
from operator import add, le

from ...codec.values import quote
from ...mapping.writing import Writing
from ...model.neutral import Function, Message, Opaque, Tool
from ..extras import kind_of, report_carried
from . import schemas
from .names import ToolNames, remember
from .parts import FREEFORM_KEY
from .survey import Survey

NO_ARGUMENTS = {"type": "object", "properties": {}}
ONE_STRING = {
    "type": "object",
    "properties": {FREEFORM_KEY: {"type": "string", "description": "The tool's raw input."}},
    "required": [FREEFORM_KEY],
}
CLAUDE_STRICT_LIMITS = (20, 24, 16)  # tools, optional parameters, unions


def fit_tools(tools: Sequence[Tool], found: Survey, writing: Writing) -> tuple[list[Tool], ToolNames | None]:
    """The tools, and their new names if any tool or call needs one. It adds to `found` what it sees of cache marks."""
    if tools and "tools" not in writing.format.holds:
        writing.report_setting("tools", "unsupported", "behaviour", f"{writing.format.name} holds only messages")
        tools = ()
    names = ToolNames(tools, writing) if _needs_names(tools, found, writing) else None
    fitted: list[Tool] = []
    seen: set[object] = set()
    load = [0, 0, 0]
    for tool in tools:
        if type(tool) is Function:
            if (key := (tool.namespace, tool.name) if tool.namespace else tool.name) in seen:
                writing.report(tool, "tool_dropped", "behaviour", f"an earlier tool is named {quote(tool.name)} too")
                continue
            seen.add(key)
            if tool.cache:
                found.marks = True
            fitted.append(_fit_function(tool, names, load, writing))
        elif type(tool) is Opaque and tool.format != writing.format.home:
            writing.report(tool, "tool_dropped", "behaviour", f"only {tool.format:.40} has {quote(kind_of(tool))}")
        elif type(tool) is Opaque and kind_of(tool).startswith(writing.format.lacked_tools):
            writing.report(tool, "tool_dropped", "behaviour", f"{writing.format.name} has no {quote(kind_of(tool))}")
        else:
            fitted.append(tool)
    return fitted, names


def _needs_names(tools: Sequence[Tool], found: Survey, writing: Writing) -> bool:
    names, namespaces = set(), found.namespaces
    for call in found.calls:
        names.add(call.name)
    for tool in tools:
        if type(tool) is Function:
            names.add(tool.name)
            namespaces = namespaces or bool(tool.namespace)
    return (namespaces and not writing.rules.namespaces) or not all(map(writing.target.is_tool_name, names))


def _fit_function(original: Function, names: ToolNames | None, load: list[int], writing: Writing) -> Function:
    if original.provider_options:
        report_carried(original, writing)
    tool: Function = names.rename(original) if names else original
    if tool.freeform:
        remember(tool, original, writing)
        if writing.rules.freeform_tools:
            return tool
        message = f"{quote(original.name)} takes its raw text as the argument `{FREEFORM_KEY}`"
        writing.report(tool, "tool_wrapped", "behaviour", message)
        return writing.changed(tool, freeform=False, parameters=ONE_STRING)
    if not (tool.parameters and schemas.is_plain_object(tool.parameters)) and writing.rules.object_schemas != "no":
        tool = _with_object_schema(tool, writing)
    return _fit_strict(tool, load, writing) if tool.strict else tool


def _with_object_schema(tool: Function, writing: Writing) -> Function:
    if not (schema := tool.parameters):
        if tool.strict:
            return writing.changed(tool, parameters=NO_ARGUMENTS | {"additionalProperties": False})
        return writing.changed(tool, parameters=NO_ARGUMENTS) if writing.rules.object_schemas == "always" else tool
    untyped = "type" not in schema and schemas.NOT_AT_ROOT.isdisjoint(schema)
    message = f"the schema of {quote(tool.name)} must be a plain object at its root"
    writing.report(tool, "schema_changed", "info" if untyped else "behaviour", message)
    return writing.changed(tool, parameters=schemas.as_plain_object(schema))


def _fit_strict(tool: Function, load: list[int], writing: Writing) -> Function:
    """`load` tallies what the strict tools so far ask of Claude's grammar."""
    subset, schema = writing.rules.strict_schemas, tool.parameters or NO_ARGUMENTS
    if subset == "any" or (subset == "openai" and schemas.suits_openai(schema)):
        return tool
    if subset == "claude" and (fitted := schemas.for_claude(schema)):
        total = list(map(add, load, (1, fitted.optional, fitted.unions)))
        if all(map(le, total, CLAUDE_STRICT_LIMITS)):
            load[:] = total
            if fitted.schema is schema:
                return tool
            writing.report(tool, "schema_changed", "behaviour", schemas.CLOSED)
            return writing.changed(tool, parameters=fitted.schema)
    writing.report(tool, "strict_dropped", "behaviour", f"the target cannot enforce the schema of {quote(tool.name)}")
    return writing.changed(tool, strict=False)


def declare_used(messages: Sequence[Message], writing: Writing) -> list[Tool]:
    """Stubs for a target that reads no calls without a declared tool."""
    calls = {call.name: call for message in messages for call in message.tool_calls}
    for name, call in calls.items():
        writing.report(call, "tool_added", "behaviour", f"{quote(name)} is in the history, so it had to be declared")
    return [Function(name, "No longer available. Do not call it.", NO_ARGUMENTS) for name in calls]
