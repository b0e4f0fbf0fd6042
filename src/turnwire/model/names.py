"""The formats' names."""

from typing import get_args

from turnwire_types.formats import FormatName

FORMAT_NAMES: tuple[FormatName, ...] = get_args(FormatName)
AnyFormat = FormatName | str
"""A built-in format's name, which an editor can complete, or a registered one's."""
