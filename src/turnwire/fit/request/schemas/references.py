"""What some vendors refuse of `$ref`."""

from ....codec.json_schema import resolve, rewrite, subschemas
from ....codec.values import Json
from .fitting import Schema, member


def with_bare_references(root: Schema) -> Schema:
    """Gemini takes no keyword beside `$ref`, so the reference becomes a union's only member."""

    def crowded(schema: Schema) -> bool:
        return "$ref" in schema and "anyOf" not in schema and any(key[:1] != "$" for key in schema)

    def apart(schema: Schema) -> Json:
        copy = dict(schema)
        if crowded(schema):
            copy["anyOf"] = [{"$ref": copy.pop("$ref")}]
        return copy

    return rewrite(root, apart) if any(map(crowded, subschemas(root))) else root


def requires_itself(root: Schema) -> bool:
    """Whether a cycle of references runs through required properties alone."""

    def required_only(schema: Schema) -> Json:
        properties, required = member(schema, "properties", dict), set(map(str, member(schema, "required", list)))
        return {**schema, "properties": {name: properties[name] for name in required & properties.keys()}}

    return any("$ref" in schema for schema in subschemas(root)) and is_recursive(rewrite(root, required_only))


def is_recursive(root: Schema) -> bool:
    from graphlib import CycleError, TopologicalSorter

    graph: dict[str, list[str]] = {}
    pending = ["#"]
    for reference in pending:
        if reference not in graph:
            schema = {
                key: value
                for key, value in (resolve(dict(root), reference) or {}).items()
                if key not in ("$defs", "definitions")
            }
            graph[reference] = [str(inner["$ref"]) for inner in subschemas(schema) if "$ref" in inner]
            pending += graph[reference]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        return True
    return False
