"""What `msgspec.inspect` says of a generated type, arranged for the lenient decode."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, inspect, structs

from .values import snake_case


class Slot(Struct):
    """What a field or a list item can be."""

    structs: dict[Any, "Shape"]
    """By tag, or under None where there is none."""
    item: "Slot | None" = None
    """Set for a list of structs."""
    words: Collection[Any] | None = None
    """Set for an enum."""
    nullable: bool = False
    integer: bool = False
    text: bool = False


class Field(Struct):
    name: str
    key: str
    required: bool
    slot: Slot
    annotation: Any


class Shape(Struct):
    cls: Any
    fields: dict[str, Field]
    """By each key that is accepted for it."""
    keys: frozenset[str] = frozenset()
    """Those that msgspec accepts."""
    scalars: frozenset[str] = frozenset()
    """Those whose values can hold nothing unknown."""


def slot_of(annotation: Any, *, snake_case_too: bool) -> Slot:
    shapes: dict[Any, Shape] = {}

    def slot_for(info: inspect.Type) -> Slot:
        slot = Slot({})
        for option in info.types if isinstance(info, inspect.UnionType) else [info]:
            if isinstance(option, inspect.StructType):
                slot.structs[option.tag] = shapes.get(option.cls) or shape_for(option)
            elif isinstance(option, inspect.CollectionType):
                item = slot_for(option.item_type)
                slot.item = item if item.structs else None
            elif isinstance(option, inspect.LiteralType):
                slot.words = option.values
            slot.text |= isinstance(option, inspect.StrType)
            slot.integer |= isinstance(option, inspect.IntType)
            slot.nullable |= isinstance(option, inspect.NoneType | inspect.AnyType)
        return slot

    def shape_for(info: inspect.StructType) -> Shape:
        shape = shapes[info.cls] = Shape(info.cls, {})  # before its fields, which may lead back to it
        fields = [
            Field(field.name, field.encode_name, field.required, slot_for(field.type), declared.type)
            for field, declared in zip(info.fields, structs.fields(info.cls), strict=True)
        ]
        shape.fields = {snake_case(field.key): field for field in fields if snake_case_too}
        shape.fields |= {field.key: field for field in fields}
        shape.keys = frozenset([field.key for field in fields] + ["type"] * bool(info.tag))
        shape.scalars = frozenset(f.key for f in fields if not (f.slot.structs or f.slot.item or f.slot.words))
        return shape

    return slot_for(inspect.type_info(annotation))
