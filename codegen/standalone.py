"""Bundle one self-contained schema for each document type."""

import copy
from collections.abc import Iterator

from . import opening, protobuf
from .schemas import CORE, DRAFT, RARE, Module, Schema, references, subschemas

ID_PREFIX = "urn:turnwire:schema:v1:"
DOCUMENT_NAMES = {"ErrorBody": "error"}
SENT_BY_SERVERS = ("response", "event", "error")


def bundle(module: Module) -> Iterator[tuple[str, Schema]]:
    """Each schema, after its name."""
    for root in module.documents:
        document = DOCUMENT_NAMES.get(root, root.lower())
        name = document if module.name == CORE else f"{module.name}.{document}"
        definitions = _reached_from(root, module.definitions)
        header = {"$schema": DRAFT, "$id": ID_PREFIX + name, "title": name}
        header |= {"$comment": f"Source: {module.source}"} if module.source else {}
        header |= {key: definitions[root][key] for key in ("description", "examples") if key in definitions[root]}
        if module.snake_case_too:
            definitions = protobuf.respelled(definitions, is_request=document not in SENT_BY_SERVERS)
        if module.name != CORE and document in SENT_BY_SERVERS:
            definitions = opening.opened(definitions, root)
        yield name, header | {"$ref": f"#/$defs/{root}", "$defs": definitions}


def _reached_from(root: str, definitions: dict[str, Schema]) -> dict[str, Schema]:
    """Copies of the definitions that it needs."""
    needed = [root]
    for key in needed:
        needed += [other for other in dict.fromkeys(references(definitions[key])) if other not in needed]
    reached = {key: copy.deepcopy(definitions[key]) for key in needed}
    for node in subschemas({"$defs": reached}):
        _make_portable(node)
    return reached


def _make_portable(node: Schema) -> None:
    """Say the same in a way that Ajv's strict mode takes, and generators of types read rightly."""
    node.pop(RARE, None)
    if node.keys() == {"description"}:  # any value, which would be mistaken for an object
        node["anyOf"] = [{}]
    if "required" in node:
        node.setdefault("properties", dict.fromkeys(node["required"], True))
    if type(node.get("type")) is list and len(set(node["type"]) - {"null"}) > 1:
        items = {"items": node.pop("items")} if "items" in node else {}
        node["anyOf"] = [{"type": kind} | (items if kind == "array" else {}) for kind in node.pop("type")]
