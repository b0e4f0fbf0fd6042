"""What a request declares with a JSON Schema: its tools, and the form of the reply."""

from turnwire_types import core


class Function(core.Function, frozen=True):
    """A tool that the client runs."""


class OutputFormat(core.OutputFormat, frozen=True):
    """The reply must be JSON."""
