"""Tool definitions."""

from collections.abc import Sequence
from operator import add, le
from typing import Any

from ....codec.values import quote
from ....mapping.hints import LEGACY
from ....mapping.writing import Writing
from ....model.neutral import Function, Opaque, Tool, ToolCall
from ...extras import kind_of, report_carried
from .. import schemas
from ..messages.parts import FREEFORM_KEY
from ..survey import Survey
from .emulation import in_sight, with_namespace_description
from .names import ToolNames, remember
from .repeated import fit_once

NO_ARGUMENTS = {"type": "object", "properties": {}}
ONE_STRING = {
    "type": "object",
    "properties": {FREEFORM_KEY: {"type": "string", "description": "The tool's raw input."}},
    "required": [FREEFORM_KEY],
}
PLACEHOLDER = Function("no_tools_available", "No tool may be called now. Answer in text.", NO_ARGUMENTS)
CLAUDE_STRICT_LIMITS = (20, 24, 16)  # tools, optional parameters, unions


def fit_tools(tools: Sequence[Tool], found: Survey, writing: Writing) -> tuple[list[Tool], ToolNames | None]:
    """The tools, and their new names if any tool or call needs one. It adds to `found` what it sees of cache marks."""
    if tools and "tools" not in writing.format.holds:
        writing.report_setting("tools", "unsupported", "behaviour", f"{writing.format.name} holds only messages")
        tools = ()
    if kept := writing.reading.kept:
        shared, (names, marks) = fit_once(_fit_all, tools, kept, writing)
        fitted, names = list(shared), names and names.copy()
    else:
        fitted, (names, marks) = _fit_all(tools, writing)
    found.marks = found.marks or marks
    if names is None and found.calls and _needs_names(found.calls, writing):
        names = ToolNames(tools, writing.target)
    return fitted, names


def _fit_all(tools: Sequence[Tool], writing: Writing) -> tuple[list[Tool], tuple[ToolNames | None, bool]]:
    """Also their names, if any needs a new one, and whether any has a cache mark."""
    names, marks = ToolNames(tools, writing.target) if _needs_names(tools, writing) else None, False
    fitted: list[Tool] = []
    seen: set[object] = set()
    needs, load = schemas.needs_of(writing.rules) if writing.format.http else None, [0, 0, 0]
    for tool in tools:
        if type(tool) is Function:
            if (key := (tool.namespace, tool.name) if tool.namespace else tool.name) in seen:
                writing.report(tool, "tool_dropped", "behaviour", f"an earlier tool is named {quote(tool.name)} too")
                continue
            seen.add(key)
            if tool.cache:
                marks = True
            fitted.append(_fit_function(tool, names, needs, load, writing))
        elif type(tool) is Opaque and tool.format != writing.format.home:
            writing.report(tool, "tool_dropped", "behaviour", f"only {tool.format:.40} has {quote(kind_of(tool))}")
        elif type(tool) is Opaque and kind_of(tool).startswith(writing.format.lacked_tools):
            writing.report(tool, "tool_dropped", "behaviour", f"{writing.format.name} has no {quote(kind_of(tool))}")
        else:
            fitted.append(tool)
    return fitted, (names, marks)


def _needs_names(things: Sequence[Any], writing: Writing) -> bool:
    """For tools or calls."""
    seen, is_tool_name = set(), writing.target.is_tool_name
    for thing in things:
        if type(thing) is not Opaque:
            if (thing.namespace and not writing.rules.namespaces) or not (
                thing.name in seen or is_tool_name(thing.name)
            ):
                return True
            seen.add(thing.name)
    return False


def _fit_function(
    original: Function, names: ToolNames | None, needs: schemas.Needs | None, load: list[int], writing: Writing
) -> Function:
    tool: Function = names.rename(original, writing) if names else original
    if original.provider_options:
        if original.namespace and not writing.rules.namespaces:
            tool = with_namespace_description(tool, writing)
        report_carried(tool, writing)
        if any(LEGACY in options for options in original.provider_options.values()):
            remember(tool, original, writing, legacy=True)
        if not writing.rules.tool_search:
            tool = in_sight(tool, writing)
    if tool.freeform:
        remember(tool, original, writing)
        if writing.rules.freeform_tools:
            return tool
        message = f"{quote(original.name)} takes its raw text as the argument `{FREEFORM_KEY}`"
        writing.report(tool, "tool_wrapped", "behaviour", message)
        return writing.changed(tool, freeform=False, parameters=ONE_STRING, description=_with_grammar(tool))
    if not tool.parameters and writing.rules.object_schemas != "no":
        if tool.strict:
            tool = writing.changed(tool, parameters=NO_ARGUMENTS | {"additionalProperties": False})
        elif writing.rules.object_schemas == "always":
            return writing.changed(tool, parameters=NO_ARGUMENTS)
    if not (tool.parameters and needs):
        return _not_strict(tool, writing) if tool.strict and writing.rules.strict_schemas == "none" else tool
    fitting = schemas.fit_parameters(tool.parameters, tool.strict is True, needs)
    if fitting.load:  # `load` tallies what the strict tools so far ask of Claude's grammar
        if all(map(le, total := list(map(add, load, fitting.load)), CLAUDE_STRICT_LIMITS)):
            load[:] = total
        else:
            fitting = schemas.fit_parameters(tool.parameters, False, needs)
    if fitting.changed:
        tool = _with_schema(tool, original, fitting, writing)
    return _not_strict(tool, writing) if tool.strict and not fitting.strict else tool


def _with_grammar(tool: Function) -> str | None:
    if (grammar := tool.grammar) is None:
        return tool.description
    rule = f"The text in `{FREEFORM_KEY}` must match this {grammar.syntax} grammar:\n{grammar.definition}"
    return f"{tool.description}\n\n{rule}" if tool.description else rule


def _with_schema(tool: Function, original: Function, fitting: schemas.Fitting, writing: Writing) -> Function:
    if fitting.notes:
        writing.report(tool, "schema_changed", fitting.severity, f"{quote(tool.name)}: {'; '.join(fitting.notes)}")
    if fitting.renamed or fitting.optional:
        remember(tool, original, writing, properties=fitting.renamed, optional=fitting.optional)
    return writing.changed(tool, parameters=fitting.schema)


def _not_strict(tool: Function, writing: Writing) -> Function:
    writing.report(tool, "strict_dropped", "behaviour", f"the target cannot enforce the schema of {quote(tool.name)}")
    return writing.changed(tool, strict=False)


def declare_placeholder(call: ToolCall, writing: Writing) -> list[Tool]:
    """For a target that reads no calls without a declared tool. No client has this one, so nothing can run."""
    writing.report(call, "tool_added", "behaviour", "a history with calls needs a tool, so a placeholder is declared")
    return [PLACEHOLDER]
