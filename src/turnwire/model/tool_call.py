"""The model's call of a tool."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from turnwire_types import core

from ..codec.plain import parse, to_plain
from ..codec.values import INVALID, Json, loads, quote
from ..errors import TOO_DEEP, ProtocolError

Parsed = TypeVar("Parsed")


class ToolCall(core.ToolCall, frozen=True):
    """The model asks the client to run a tool."""

    @property
    def args(self) -> Json:
        """The arguments as a dict of your own, whether they came as an object or as text. No text is no arguments.

        Raises:
            ProtocolError: The text is no JSON object, as when the reply was cut off.
        """
        if not isinstance(self.arguments, str):
            copy: Json = to_plain(self.arguments, [])
            return copy
        try:
            arguments = parse_arguments(self.arguments)
            if arguments is None:
                parse(self.arguments, [])  # it says where malformed text goes wrong
        except RecursionError:
            raise ProtocolError(TOO_DEEP) from None
        except ProtocolError as error:
            raise ProtocolError(f"the arguments of {quote(self.name)} are {error.message}") from None
        if arguments is None:
            raise ProtocolError(f"the arguments of {quote(self.name)} must be a JSON object")
        return arguments

    @overload
    def parse(self, into: type[Parsed]) -> Parsed: ...  # type: ignore[overload-overlap]
    @overload
    def parse(self, into: Callable[..., object]) -> Json: ...
    def parse(self, into: Any) -> Any:
        """The arguments, checked against what was given to `Function.of`.

        Args:
            into: A class, which gives an instance, or a function, which gives its keyword arguments.

        Raises:
            ProtocolError: The arguments do not fit. Its `path` points into them, and its text is for the model.

        Example:
            >>> def high_tide(port: str, day: int = 0) -> str: ...
            >>> ToolCall("call_1", "high_tide", '{"port": "Brest"}').parse(high_tide)
            {'port': 'Brest', 'day': 0}
        """
        from . import annotations  # `inspect` is slow to import

        return annotations.parse(self.args, into)


def parse_arguments(text: str) -> Json | None:
    """The object that argument text spells, if it spells one. No text means no arguments."""
    value = loads(text)
    if value is INVALID and "\\ud" in text.lower():  # half of an emoji
        try:
            value = parse(text, [])
        except ProtocolError:
            return None
    if type(value) is str and type(inner := loads(value)) is dict:  # some servers encode it twice
        return inner
    if type(value) is dict:
        return value
    return {} if value is None or not text.strip() else None
