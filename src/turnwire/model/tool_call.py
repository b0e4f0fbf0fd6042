"""The model's call of a tool."""

from turnwire_types import core


class ToolCall(core.ToolCall, frozen=True):
    """The model asks the client to run a tool."""
