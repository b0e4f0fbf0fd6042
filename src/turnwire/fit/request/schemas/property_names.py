"""Property names that the target accepts. A new name ends in a digest, so that it can be restored at any depth."""

import re
from itertools import filterfalse

from ....codec.json_schema import rewrite, subschemas
from ....codec.values import Json, digest, pointer, rekeyed, steps
from .fitting import Fitting, Schema, member

MAX_STEM = 56
DATA = ("default", "examples", "const", "enum")


def rename_properties(fitting: Fitting, pattern: str) -> None:
    objects = [schema for schema in subschemas(fitting.schema) if "properties" in schema]
    names = [name for schema in objects for name in member(schema, "properties", dict)]
    is_name = re.compile(pattern).fullmatch
    if not (new := {name: _new_name(name) for name in filterfalse(is_name, map(str, names))}):
        return

    def renamed(schema: Schema) -> Json:
        copy = {key: rekeyed(value, new) if key in DATA else value for key, value in schema.items()}
        if properties := member(schema, "properties", dict):
            copy["properties"] = {new.get(name, name): inner for name, inner in properties.items()}
        if required := member(schema, "required", list):
            copy["required"] = [new.get(name, name) if type(name) is str else name for name in required]
        if (reference := member(schema, "$ref", str)).startswith("#/"):
            route = steps(reference)
            pairs = zip(["", *route], route, strict=False)
            copy["$ref"] = "#" + pointer(new.get(step, step) if up == "properties" else step for up, step in pairs)
        return copy

    fitting.change(rewrite(fitting.schema, renamed), "info", "properties got names that the target takes")
    fitting.renamed = {name: old for old, name in new.items()}


def _new_name(name: str) -> str:
    stem = re.sub(r"[^a-zA-Z0-9]+", "_", name).strip("_")[:MAX_STEM]
    return f"{stem}_{digest(name, 6)}"
