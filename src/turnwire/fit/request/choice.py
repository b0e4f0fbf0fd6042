"""The tool choice and the output format, which depend on the tools that are left."""

from collections.abc import Sequence

from msgspec.structs import force_setattr

from ...codec.values import dumps
from ...mapping.turns import count_leading_system
from ...mapping.writing import Writing
from ...model.neutral import Function, LossCode, Message, OutputFormat, Request, Severity, Text, Tool, ToolChoice
from ...model.signatures import GOOGLE
from . import schemas
from .names import ToolNames

AUTO = ToolChoice("auto")
ASK_FOR_JSON = "Answer with one JSON value and nothing else."


def _changed(message: str, writing: Writing) -> None:
    writing.report_setting("tool_choice", "setting_changed", "behaviour", message)


def fit_choice(
    choice: ToolChoice, tools: list[Tool], names: ToolNames | None, has_calls: bool, writing: Writing
) -> tuple[ToolChoice | None, list[Tool]]:
    rules = writing.rules
    if not tools:
        if choice.mode == "required":
            _changed("a tool must be called, but none is left to call", writing)
        return None, tools
    if choice.mode == "none":
        if rules.tool_choice_none:
            return ToolChoice("none") if choice.names else choice, tools
        _changed("the target cannot forbid calls" + ("" if has_calls else ", so it is offered no tools"), writing)
        return None, tools if has_calls else []
    if not choice.names:
        return choice, tools
    declared = {tool.name if type(tool) is Function else getattr(tool, "value", {}).get("name") for tool in tools}
    wanted = [name for name in (map(names.of, choice.names) if names else choice.names) if name in declared]
    if len(wanted) < len(choice.names):
        _changed("the choice names a tool that is not on offer", writing)
    if not wanted:
        return AUTO, tools
    if choice.mode in rules.tool_subsets or (choice.mode == "required" and len(wanted) == 1):
        return ToolChoice(choice.mode, wanted), tools
    barred = declared.difference(wanted)
    offered: list[Tool] = [tool for tool in tools if type(tool) is not Function or tool.name not in barred]
    if len(offered) < len(tools):
        writing.report_setting(
            "tool_choice", "setting_changed", "info", "only the tools that may be called are offered"
        )
    return ToolChoice(choice.mode), offered


def unforced(writing: Writing) -> ToolChoice:
    _changed("the model cannot be made to call a tool here", writing)
    return AUTO


def fit_output_format(
    request: Request, shape: OutputFormat, messages: Sequence[Message], writing: Writing
) -> Sequence[Message]:
    """Set the format that the target can enforce, and ask in the prompt for the rest."""
    formats, schema = _formats_open_to(request, shape, writing), shape.schema
    fitted = _fit_schema(shape, schema, writing) if schema is not None and "schema" in formats else None
    force_setattr(request, "output_format", fitted or (OutputFormat() if "json" in formats else None))
    if "settings" not in writing.format.holds:
        _report_format("unsupported", "behaviour", f"{writing.format.name} holds only messages", writing)
        return messages
    if fitted:
        return messages
    if schema is not None or "json" not in formats:
        _report_format(
            "schema_changed", "behaviour", "the target cannot enforce it, so the prompt asks for it", writing
        )
    elif writing.rules.json_needs_mention and not any("json" in message.content.lower() for message in messages):
        _report_format("text_added", "info", "JSON mode needs the word in the prompt", writing)
    else:
        return messages
    ask = ASK_FOR_JSON if schema is None else f"{ASK_FOR_JSON} It must follow this JSON Schema: {dumps(schema)}"
    start = count_leading_system(messages)
    instruction = writing.derived(Message("system", [Text(ask)]), messages[0])
    return [*messages[:start], instruction, *messages[start:]]


def _report_format(code: LossCode, severity: Severity, message: str, writing: Writing) -> None:
    writing.report_setting("output_format", code, severity, message)


def _formats_open_to(request: Request, shape: OutputFormat, writing: Writing) -> Sequence[str]:
    rules = writing.rules
    if rules.tools_with_output_format != "always" and Function in map(type, request.tools or ()):
        forced = request.tool_choice is not None and request.tool_choice.mode == "required"
        if forced or rules.tools_with_output_format == "never":
            return ()
    not_an_object = shape.schema and shape.schema.get("type", "object") != "object"
    return () if not_an_object and rules.object_output else rules.output_formats


def _fit_schema(shape: OutputFormat, schema: schemas.Schema, writing: Writing) -> OutputFormat | None:
    subset, strict = writing.rules.strict_schemas, shape.strict
    name = shape.name if shape.name and writing.target.is_tool_name(shape.name) else None
    if subset == "openai":
        if name != shape.name:
            _report_format("setting_changed", "info", "the target does not take the format's name", writing)
        if strict and not schemas.suits_openai(schema):
            _report_format("strict_dropped", "behaviour", "the target cannot enforce this schema", writing)
            strict = False
        return OutputFormat(schema, name, shape.description, strict)
    if subset == "claude":
        if (closed := schemas.for_claude(schema)) is None:
            return None
        if closed.schema is not schema:
            _report_format("schema_changed", "behaviour", schemas.CLOSED, writing)
        schema = closed.schema
    elif writing.rules.vendor == GOOGLE and schemas.requires_itself(schema):
        return None
    elif (bare := schemas.with_bare_references(schema)) is not schema:
        _report_format("schema_changed", "info", "a `$ref` was set apart from the keywords beside it", writing)
        schema = bare
    if shape.description and "description" not in schema and writing.reading.format is not writing.format:
        return OutputFormat({**schema, "description": shape.description}, name, None, strict)
    return OutputFormat(schema, name, shape.description, strict)
