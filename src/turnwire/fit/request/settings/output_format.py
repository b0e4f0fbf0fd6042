"""The output format, which depends on the tools that are left."""

from collections.abc import Sequence

from msgspec.structs import force_setattr

from ....codec.values import dumps
from ....mapping.turns import count_leading_system
from ....mapping.writing import Writing
from ....model.neutral import Function, LossCode, Message, OutputFormat, Request, Severity, Text
from ....model.signatures import GOOGLE
from .. import schemas

ASK_FOR_JSON = "Answer with one JSON value and nothing else."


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
    start = count_leading_system(messages)
    opening = messages[: start + 1]  # a word in a later turn must not take the instruction away again
    if schema is not None or "json" not in formats:
        _report_format(
            "schema_changed", "behaviour", "the target cannot enforce it, so the prompt asks for it", writing
        )
    elif writing.rules.json_needs_mention and not any("json" in message.content.lower() for message in opening):
        _report_format("text_added", "info", "JSON mode needs the word in the prompt", writing)
    else:
        return messages
    ask = ASK_FOR_JSON if schema is None else f"{ASK_FOR_JSON} It must follow this JSON Schema: {dumps(schema)}"
    if shape.description:
        ask += f"\n\n{shape.description}"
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
    not_an_object = shape.schema and str(shape.schema.get("type", "object")).lower() != "object"
    return () if not_an_object and rules.object_output else rules.output_formats


def _fit_schema(shape: OutputFormat, schema: schemas.Schema, writing: Writing) -> OutputFormat | None:
    rules, description = writing.rules, shape.description
    subset = rules.strict_schemas
    name = shape.name if shape.name and writing.target.is_tool_name(shape.name) else None
    if description and subset != "openai" and writing.reading.format is not writing.format:
        told = dict.fromkeys(filter(None, (description, str(schema.get("description") or ""))))
        schema, description = {**schema, "description": "\n\n".join(told)}, None
    always = subset == "claude"  # it has no schemas that it does not enforce
    fitting = schemas.fit_output(schema, always or bool(shape.strict), schemas.needs_of(rules))
    if (always and not fitting.strict) or (
        fitting.refers and subset != "openai" and rules.vendor == GOOGLE and schemas.requires_itself(schema)
    ):
        return None
    if fitting.notes:
        _report_format("schema_changed", fitting.severity, "; ".join(fitting.notes), writing)
    if fitting.changed:
        schema = fitting.schema
    if subset == "openai":
        if name != shape.name:
            _report_format("setting_changed", "info", "the target does not take the format's name", writing)
        if shape.strict and not fitting.strict:
            _report_format("strict_dropped", "behaviour", "the target cannot enforce this schema", writing)
        return OutputFormat(schema, name, description, shape.strict and fitting.strict)
    if fitting.refers and not always and (bare := schemas.with_bare_references(schema)) is not schema:
        _report_format("schema_changed", "info", "a `$ref` was set apart from the keywords beside it", writing)
        schema = bare
    return OutputFormat(schema, name, description, shape.strict)
