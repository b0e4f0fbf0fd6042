"""More tools than the target takes. The last of them are called through one tool, and so stay on offer."""

from typing import Any

from ....codec.json_schema import rewrite
from ....codec.values import Json
from ....mapping.writing import Writing
from ....model.neutral import Function, Tool
from ..schemas import Schema
from .names import remember

NAME = "call_further_tool"
DESCRIPTION = "Calls one of the further tools. Each has its name as the title of a schema under `arguments`."


def bundle(tools: list[Tool], most: int, writing: Writing) -> list[Tool]:
    functions = [tool for tool in tools if isinstance(tool, Function) and not (tool.freeform or tool.namespace)]
    count = len(tools) - most + 1
    if count > len(functions) or any(tool.name == NAME for tool in functions):
        raise writing.error(f"the target takes at most {most} tools", writing.places.setting("tools"))
    members = functions[-count:]
    names = [tool.name for tool in members]
    arguments = {"anyOf": [_branch(tool, index) for index, tool in enumerate(members)]}
    schema = {
        "type": "object",
        "properties": {"name": {"type": "string", "enum": names}, "arguments": arguments},
        "required": ["name", "arguments"],
    }
    caller = Function(NAME, DESCRIPTION, schema, cache=members[-1].cache)
    remember(caller, caller, writing, bundle=names)
    message = f"the target takes {most} tools, so this and {count - 1} more are called through `{NAME}`"
    writing.report(members[0], "tool_wrapped", "behaviour", message)
    gone = set(map(id, members))
    return [*(tool for tool in tools if id(tool) not in gone), caller]


def _branch(tool: Function, index: int) -> Json:
    def moved(schema: Schema) -> Json:
        reference: Any = schema.get("$ref")
        if type(reference) is not str or reference[:1] != "#":
            return dict(schema)
        return {**schema, "$ref": f"#/properties/arguments/anyOf/{index}{reference[1:]}"}

    schema = rewrite(tool.parameters or {"type": "object", "properties": {}}, moved)
    schema.pop("$schema", None)
    return schema | {"title": tool.name} | ({"description": tool.description} if tool.description else {})
