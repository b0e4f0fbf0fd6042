"""The tool choice and the output format, which depend on the tools that are left."""

from collections.abc import Sequence

from ..mapping.writing import Writing
from ..neutral import Function, Message, OutputFormat, Text, Tool, ToolChoice
from ..values import dumps
from . import schemas
from .names import ToolNames
from .order import count_leading_system

AUTO = ToolChoice("auto")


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
    offered: list[Tool] = [tool for tool in tools if type(tool) is not Function or tool.name in wanted]
    if len(offered) < len(tools):
        writing.report_setting(
            "tool_choice", "setting_changed", "info", "only the tools that may be called are offered"
        )
    return ToolChoice(choice.mode), offered


def unforced(writing: Writing) -> ToolChoice:
    _changed("the model cannot be made to call a tool here", writing)
    return AUTO


def fit_output_format(
    shape: OutputFormat, messages: Sequence[Message], tools: Sequence[Tool], choice: ToolChoice | None, writing: Writing
) -> tuple[OutputFormat | None, Sequence[Message]]:
    rules, schema = writing.rules, shape.schema
    forced = choice is not None and choice.mode == "required"
    with_tools = rules.tools_with_output_format
    clashes = Function in map(type, tools) and (with_tools == "never" or (with_tools == "unforced" and forced))
    formats = () if clashes else rules.output_formats
    if schema is not None and "schema" in formats and (fitted := _fit_schema(shape, schema, writing)):
        return fitted, messages
    json_mode = OutputFormat() if "json" in formats else None
    if schema is None and json_mode:
        if not rules.json_needs_mention or any("json" in message.content.lower() for message in messages):
            return shape, messages
        writing.report_setting("output_format", "text_added", "info", "JSON mode needs the word in the prompt")
    else:
        writing.report_setting(
            "output_format",
            "schema_changed",
            "behaviour",
            "the target cannot enforce this format, so the prompt asks for it",
        )
    ask = "Answer with one JSON value and nothing else." + (
        "" if schema is None else f" It must follow this JSON Schema: {dumps(schema)}"
    )
    start = count_leading_system(messages)
    return json_mode, [*messages[:start], Message("system", [Text(ask)]), *messages[start:]]


def _fit_schema(shape: OutputFormat, schema: schemas.Schema, writing: Writing) -> OutputFormat | None:
    subset = writing.rules.strict_schemas
    name = shape.name if shape.name and writing.target.is_tool_name(shape.name) else None
    if name != shape.name and subset == "openai":
        writing.report_setting("output_format", "setting_changed", "info", "the target does not take the format's name")
    if subset == "claude":
        if (closed := schemas.for_claude(schema)) is None:
            return None
        if closed is not schema:
            writing.report_setting(
                "output_format",
                "schema_changed",
                "behaviour",
                "objects were closed, and bounds moved into descriptions",
            )
        schema = closed
    strict = shape.strict
    if strict and subset == "openai" and not schemas.suits_openai(schema):
        writing.report_setting("output_format", "strict_dropped", "behaviour", "the target cannot enforce this schema")
        strict = False
    if shape.description and subset != "openai" and "description" not in schema and not writing.own(writing.document):
        return OutputFormat({**schema, "description": shape.description}, name, None, strict)
    return OutputFormat(schema, name, shape.description, strict)
