"""Tool definitions."""

from collections.abc import Sequence

from ..mapping.writing import Writing
from ..neutral import Function, Message, Opaque, Tool, ToolCall
from ..values import quote
from . import schemas
from .carried import kind_of, report_carried
from .names import ToolNames, remember
from .parts import FREEFORM_KEY

NO_ARGUMENTS = {"type": "object", "properties": {}}
ONE_STRING = {
    "type": "object",
    "properties": {FREEFORM_KEY: {"type": "string", "description": "The tool's raw input."}},
    "required": [FREEFORM_KEY],
}
CLAUDE_STRICT_LIMITS = (20, 24, 16)  # tools, optional parameters, unions


def fit_tools(
    tools: Sequence[Tool], messages: Sequence[Message], calls: Sequence[ToolCall], writing: Writing
) -> tuple[list[Tool], Sequence[Message], ToolNames | None]:
    is_name = writing.target.is_tool_name
    used = {call.name for call in calls} if calls else set()
    renames = not all(map(is_name, used))
    for tool in tools:
        if type(tool) is Function and (tool.namespace or not is_name(tool.name)):
            renames = True
    names = None
    if renames or (not writing.rules.namespaces and any(call.namespace for call in calls)):
        names = ToolNames(tools, writing)
    fitted = _fit_each(tools, names, writing) if tools else []
    return fitted, names.rename_calls(messages) if names else messages, names


def _fit_each(tools: Sequence[Tool], names: ToolNames | None, writing: Writing) -> list[Tool]:
    rules = writing.rules
    fitted: list[Tool] = []
    seen: set[tuple[str | None, str]] = set()
    load = [0, 0, 0]
    for tool in tools:
        if type(tool) is not Function:
            assert type(tool) is Opaque
            if tool.format == writing.format.name:
                fitted.append(tool)
            else:
                writing.report(
                    tool, "tool_dropped", "behaviour", f"only {tool.format:.40} has the tool {quote(kind_of(tool))}"
                )
            continue
        if (key := (tool.namespace, tool.name)) in seen:
            writing.report(tool, "tool_dropped", "behaviour", f"an earlier tool is named {quote(tool.name)} too")
            continue
        seen.add(key)
        if tool.provider_options:
            report_carried(tool, writing)
        function: Function = names.rename(tool) if names else tool
        if not function.freeform:
            if rules.object_schemas != "no" and not (
                function.parameters and schemas.is_plain_object(function.parameters)
            ):
                function = _with_object_schema(function, writing)
        else:
            remember(function.name, tool, writing)
        if function.freeform and not rules.freeform_tools:
            writing.report(
                tool,
                "tool_wrapped",
                "behaviour",
                f"{quote(tool.name)} takes its raw text as the argument `{FREEFORM_KEY}`",
            )
            function = writing.changed(function, freeform=False, parameters=ONE_STRING)
        fitted.append(_fit_strict(function, load, writing) if function.strict else function)
    return fitted


def _with_object_schema(tool: Function, writing: Writing) -> Function:
    if not (schema := tool.parameters):
        needed = writing.rules.object_schemas == "always" or tool.strict
        return (
            writing.changed(tool, parameters=NO_ARGUMENTS | ({"additionalProperties": False} if tool.strict else {}))
            if needed
            else tool
        )
    untyped = "type" not in schema and schemas.NOT_AT_ROOT.isdisjoint(schema)
    message = f"the schema of {quote(tool.name)} must be a plain object at its root"
    writing.report(tool, "schema_changed", "info" if untyped else "behaviour", message)
    return writing.changed(tool, parameters=schemas.as_plain_object(schema))


def _fit_strict(tool: Function, load: list[int], writing: Writing) -> Function:
    """`load` tallies what the strict tools so far ask of Claude's grammar."""
    subset, schema = writing.rules.strict_schemas, tool.parameters or NO_ARGUMENTS
    if subset == "any" or (subset == "openai" and schemas.suits_openai(schema)):
        return tool
    if subset == "claude" and (closed := schemas.for_claude(schema)) is not None:
        total = [sum(pair) for pair in zip(load, (1, *schemas.claude_load(closed)), strict=True)]
        if all(count <= limit for count, limit in zip(total, CLAUDE_STRICT_LIMITS, strict=True)):
            load[:] = total
            if closed is schema:
                return tool
            writing.report(
                tool, "schema_changed", "behaviour", "objects were closed, and bounds moved into descriptions"
            )
            return writing.changed(tool, parameters=closed)
    writing.report(tool, "strict_dropped", "behaviour", f"the target cannot enforce the schema of {quote(tool.name)}")
    return writing.changed(tool, strict=False)


def declare_used(messages: Sequence[Message], writing: Writing) -> list[Tool]:
    """Stubs for a target that reads no calls without a declared tool."""
    calls = {call.name: call for message in messages for call in message.tool_calls or ()}
    for call in calls.values():
        writing.report(
            call, "tool_added", "behaviour", f"{quote(call.name)} is in the history, so it had to be declared"
        )
    return [Function(name, "No longer available. Do not call it.", NO_ARGUMENTS) for name in calls]
