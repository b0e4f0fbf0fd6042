"""What was made of one list of tools, for the later requests that repeat it."""

from typing import Any

from msgspec import Struct

from ..model.neutral import Tool
from .places import Step


class KeptTools(Struct):
    """Threads share it, so each member is replaced whole, and nothing in it is changed."""

    read: dict[bool, tuple[list[Tool], list[Step]]] = {}
    """The neutral tools and their source map, by whether the request makes them all strict."""
    fitted: Any = None
