"""Claude's tools that the client runs. It knows their parameters by heart, and other models must be told them."""

from ...codec.values import Json
from ...model.neutral import Function, Opaque

STRING: Json = {"type": "string"}
STRINGS: Json = {"type": "array", "items": STRING}
WHOLE: Json = {"type": "integer"}


def parameters(required: str, **properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": required.split()}


def described(schema: Json, description: str) -> Json:
    return {**schema, "description": description}


def _file_commands(commands: str, required: str, **more: Json) -> Json:
    return parameters(
        required,
        command={"type": "string", "enum": commands.split()},
        path=described(STRING, "The file or folder."),
        view_range=described({"type": "array", "items": WHOLE}, "For view: the first and last line, from 1."),
        file_text=described(STRING, "For create: the whole file."),
        old_str=described(STRING, "For str_replace: text that stands in the file exactly once."),
        new_str=described(STRING, "For str_replace: what takes its place."),
        insert_line=described(WHOLE, "For insert: the line after which to insert, or 0."),
        insert_text=described(STRING, "For insert: the text."),
        **more,
    )


CLAUDE_TOOLS = {
    "bash": (
        "Run a command in a bash session that keeps its state.",
        parameters("", command=STRING, restart=described({"type": "boolean"}, "Start the session anew instead.")),
    ),
    "text_editor": (
        "View, create and edit text files.",
        _file_commands("view create str_replace insert", "command path"),
    ),
    "memory": (
        "Keep notes between conversations, as files in the folder /memories. View that folder before you begin a task.",
        _file_commands(
            "view create str_replace insert delete rename",
            "command",
            old_path=described(STRING, "For rename."),
            new_path=described(STRING, "For rename."),
        ),
    ),
}

BETAS = {
    "computer_20241022": "computer-use-2024-10-22",
    "computer_20250124": "computer-use-2025-01-24",
    "computer_20251124": "computer-use-2025-11-24",
}


def undated(tool: Opaque) -> str:
    """`bash` for the type `bash_20250124`."""
    kind, _, date = str(tool.value.get("type")).rpartition("_")
    return kind if date.isdecimal() else ""


def as_function(tool: Opaque) -> Function | None:
    known, name = CLAUDE_TOOLS.get(undated(tool)), tool.value.get("name")
    return Function(name, *known) if known and type(name) is str else None
