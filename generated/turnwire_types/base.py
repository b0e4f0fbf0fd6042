# Written by `make generate` from schemas/. Edit those, not this file.
"""The options that all generated structs share."""

from msgspec import Struct


class Wire(Struct, repr_omit_defaults=True, gc=False):
    """Part of a wire format. `UNSET` tells an absent field from a null one."""


class Neutral(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    """Part of the neutral form. An absent field reads as its default."""
