"""Fail if today's conversation schema could refuse, or misread, what the frozen version 1 schema accepts.

It errs on the side of failing: a changed rule that it cannot prove harmless counts as breaking.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from codegen.schemas import Schema, target
from turnwire_types import core

FROZEN = Path(__file__).with_name("conversation-v1.json")
ORDER = Path(__file__).with_name("neutral-order.json")
CURRENT = Path(__file__).parents[1] / "generated/turnwire_types/schemas/conversation.json"

ANNOTATIONS = {"$schema", "$id", "$defs", "$comment", "title", "description", "examples", "deprecated", "default"}
UNIONS = {"anyOf", "oneOf"}
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


def breaking_changes(old: Schema, new: Schema) -> list[str]:
    return sorted(set(_Comparison(old["$defs"], new["$defs"]).breaks(old, new, "")))


class _Comparison:
    def __init__(self, old: dict[str, Schema], new: dict[str, Schema]) -> None:
        self.old_definitions, self.new_definitions = old, new

    def breaks(self, old: Any, new: Any, at: str) -> Iterator[str]:
        """Why a value that `old` accepts might not pass `new`."""
        if old is False or new is True:
            return
        if new is False:
            yield f"{at}: no longer allowed"
            return
        old, new = _rules(old, self.old_definitions), _rules(new, self.new_definitions)
        if len(options := _options(old)) > 1:
            for option in options:
                yield from self.breaks(option, new, at)
            return
        for keyword in new:
            yield from self.rule_breaks(keyword, old, new, at)

    def rule_breaks(self, keyword: str, old: Schema, new: Schema, at: str) -> Iterator[str]:
        rule, was = new[keyword], old.get(keyword)
        if (kind := _kind(keyword)) and old.get("type", [kind]) != [kind]:
            return  # the rule says nothing about values of other types
        match keyword:
            case "type":
                allowed = [*rule, "integer"] if "number" in rule else rule
                yield from (f"{at}: refuses type {name}" for name in old.get("type", ["any"]) if name not in allowed)
            case "enum":
                yield from (f"{at}: refuses {value!r}" for value in old.get("enum", ["any value"]) if value not in rule)
            case "required":
                yield from (f"{at}/{name}: now required" for name in rule if name not in (was or ()))
            case "properties" | "additionalProperties":
                yield from self.member_breaks(old, new, at)
            case "items":
                yield from self.breaks(old.get("items", True), rule, f"{at}/*")
            case "anyOf" | "oneOf":
                tags = [_tag(_rules(option, self.new_definitions)) for option in rule]
                if keyword == "oneOf" and (None in tags or len(set(tags)) < len(tags)):
                    yield f"{at}: the options of `oneOf` may overlap"
                for option in was or [old]:
                    yield from self.fewest_breaks([(option, other) for other in rule], at)
            case "allOf":
                for part in rule:
                    yield from self.fewest_breaks([(other, part) for other in [*(was or ()), old]], at)
            case "then" | "else":
                yield from self.breaks(old.get(keyword, True), rule, at)
            case _ if rule != was and not _is_looser(keyword, was, rule):
                yield f"{at}: `{keyword}` is new or has changed"

    def member_breaks(self, old: Schema, new: Schema, at: str) -> Iterator[str]:
        for name in {*old.get("properties", ()), *new.get("properties", ()), "*"}:
            before, after = (
                one.get("properties", {}).get(name, one.get("additionalProperties", {})) for one in (old, new)
            )
            yield from self.breaks(before, after, f"{at}/{name}")
            # Defaults are left out of stored files, so another default is another conversation.
            if (
                type(before) is type(after) is dict
                and "default" in before
                and before["default"] != after.get("default", ...)
            ):
                yield f"{at}/{name}: the default has changed"

    def fewest_breaks(self, pairs: list[tuple[Any, Any]], at: str) -> list[str]:
        """Nothing if any pair agrees, else what is wrong with the closest one."""
        attempts = [list(self.breaks(old, new, at)) for old, new in pairs]
        return min(attempts, key=lambda found: (any("refuses" in line for line in found), len(found)))


def _rules(schema: Any, definitions: dict[str, Schema]) -> Schema:
    """The keywords that validate, in one spelling. The conversation schema is not recursive."""
    rules = {} if schema is True else {key: value for key, value in schema.items() if key not in ANNOTATIONS}
    if "$ref" in rules:
        rules = _rules(definitions[target(schema)], definitions) | rules
        del rules["$ref"]
    if "const" in rules:
        rules["enum"] = [rules.pop("const")]
    if type(rules.get("type")) is str:
        rules["type"] = [rules["type"]]
    if "enum" in rules:
        rules.setdefault("type", [JSON_TYPES[type(value)] for value in rules["enum"]])
    return rules


def _options(rules: Schema) -> list[Schema]:
    """The simpler schemas of which this one is the union."""
    if len(rules) == 1 and rules.keys() <= UNIONS:
        return list(*rules.values())
    if "enum" in rules:
        return [{"const": value} for value in rules["enum"]]
    return [rules | {"type": name} for name in rules.get("type", ())]


def _kind(keyword: str) -> str | None:
    return {"items": "array", "properties": "object", "additionalProperties": "object", "required": "object"}.get(
        keyword
    )


def _tag(rules: Schema) -> Any:
    return (
        rules["enum"][0]
        if len(rules.get("enum", ())) == 1
        else rules.get("properties", {}).get("type", {}).get("const")
    )


def _is_looser(keyword: str, was: Any, rule: Any) -> bool:
    return was is not None and (
        (keyword.startswith("min") and rule < was) or (keyword.startswith("max") and rule > was)
    )


def reordered(order: dict[str, str]) -> list[str]:
    """Programs build neutral structs by position, so a new field comes after the released ones."""
    return [
        f"{name}: its fields must start with `{fields}`"
        for name, fields in order.items()
        if list(getattr(core, name).__struct_fields__[: len(fields.split())]) != fields.split()
    ]


def main() -> int:
    found = breaking_changes(json.loads(FROZEN.read_bytes()), json.loads(CURRENT.read_bytes()))
    found += reordered(json.loads(ORDER.read_bytes()))
    print("\n".join(found) or "Stored version 1 conversations still pass, and the neutral structs keep their order.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
