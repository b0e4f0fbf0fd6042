"""Derive each dialect's request from its parent's. It has no structs of its own.

A file in `schemas/dialects/` names its parent in `x-extends`. For a definition, `x-keeps` lists the only properties or
alternatives that stay, and `x-lacks` those that go. Its `$defs` are then laid over the parent's, key by key.
"""

import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from .schemas import Module, Schema, SchemaError, check_references, read, target


def load(folder: Path, modules: list[Module]) -> list[Module]:
    parents = {module.name: module for module in modules}
    return [_derive(path.stem, read(path), parents) for path in sorted(folder.glob("dialects/*.json"))]


def _derive(name: str, dialect: Schema, parents: dict[str, Module]) -> Module:
    if (parent := parents.get(dialect["x-extends"])) is None:
        raise SchemaError(f"{name}: it extends {dialect['x-extends']}, which is no provider")
    definitions = copy.deepcopy(parent.definitions)
    for keyword, stays in (("x-keeps", True), ("x-lacks", False)):
        for key, listed in dialect.get(keyword, {}).items():
            if missing := _narrow(definitions.get(key, {}), set(listed), stays=stays):
                raise SchemaError(f"{name}: {keyword} lists {key}.{min(missing)}, which {parent.name} does not have")
    definitions = _laid_over(definitions, dialect["$defs"])
    check_references(name, definitions)
    return replace(parent, name=name, definitions=definitions, documents=["Request"], source=dialect["x-source"])


def _narrow(definition: Schema, listed: set[str], *, stays: bool) -> set[str]:
    """Gives those of `listed` that the definition never had."""
    if "oneOf" in definition:
        members = {target(option): option for option in definition["oneOf"]}
        definition["oneOf"] = [option for key, option in members.items() if (key in listed) == stays]
    else:
        members = definition.get("properties", {})
        definition["properties"] = {key: value for key, value in members.items() if (key in listed) == stays}
    return listed - members.keys()


def _laid_over(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _laid_over(base.get(key), value) for key, value in changes.items()}
