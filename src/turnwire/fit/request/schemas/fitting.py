"""What the repairs to a schema share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ....codec.values import Json, dumps
from ....model.neutral import Rules, Severity

Schema = Mapping[str, Any]


class Needs(Struct, frozen=True, gc=False, cache_hash=True):
    """The rules that bear on a schema."""

    object_root: bool
    complete: bool
    plain_patterns: bool
    property_names: str | None
    subset: str


def needs_of(rules: Rules) -> Needs:
    object_root = rules.object_schemas != "no"
    return Needs(object_root, rules.complete_schemas, rules.plain_patterns, rules.property_names, rules.strict_schemas)


class Fitting(Struct):
    """A schema, as far as it has been repaired."""

    schema: Schema
    strict: bool
    """The target can enforce it."""
    changed: bool = False
    refers: bool = False
    """It may hold a `$ref`."""
    notes: dict[str, Severity] = {}
    """What was changed, apart from spelling out what was implied."""
    renamed: dict[str, str] = {}
    """The client's names of properties, by their new names."""
    optional: Sequence[str] = ()
    """The properties for which null stands for leaving them out."""
    load: Sequence[int] = ()
    """What it asks of a grammar whose size is limited: tools, optional parameters and unions."""

    def change(self, schema: Schema, severity: Severity, note: str) -> None:
        self.schema = schema
        self.notes[note] = severity

    @property
    def severity(self) -> Severity:
        return "behaviour" if "behaviour" in self.notes.values() else "info"


def member(schema: Schema, key: str, kind: type) -> Any:
    """A keyword's value, or an empty one where it is absent or of another type."""
    return schema[key] if type(schema.get(key)) is kind else kind()


def types_of(schema: Schema) -> list[Any]:
    kind = schema.get("type")
    return kind if type(kind) is list else [] if kind is None else [kind]


def without(schema: Schema, *keys: str) -> Json:
    return {key: value for key, value in schema.items() if key not in keys}


def described(schema: Schema, keys: Collection[str]) -> Json:
    """A copy in which these keywords are told in the description, where the model still reads them."""
    copy = without(schema, *keys)
    if keys:
        told = ", ".join(f"{key}: {dumps(schema[key])}" for key in keys)
        copy["description"] = f"{schema.get('description', '')} ({told})".strip()
    return copy
