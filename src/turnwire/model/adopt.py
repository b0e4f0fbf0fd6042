"""Take instances of the generated classes where their subclasses, which add methods, are expected."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


def adopt(thing: Any, *subclasses: type[Struct]) -> Any:
    """`thing` as the one of `subclasses` that extends its class, or else as it is."""
    kind: Any = type(thing)
    for subclass in subclasses:
        if subclass.__base__ is kind:
            return subclass(*astuple(thing))
    return thing
