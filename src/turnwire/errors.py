"""What turnwire raises."""

from collections.abc import Sequence

from turnwire_types.core import Error, Loss

TOO_DEEP = "the input is nested too deeply"


class TurnwireError(Exception):
    """The base of every error."""


class ProtocolError(TurnwireError):
    """The input is malformed, or the target cannot express it. `path` is a JSON Pointer into the input.

    `argument` names the argument of the call that may be at fault, such as `source`, where the message suggests one.
    """

    def __init__(self, message: str, path: str = "", argument: str | None = None) -> None:
        super().__init__(message, path)
        self.message = message
        self.path = path
        self.argument = argument

    def __str__(self) -> str:
        return f"{self.message} (at {self.path})" if self.path else self.message


def wrong_source(word: str, path: str) -> ProtocolError:
    return ProtocolError(f"`{word}` belongs to another format: is `source` right?", path, "source")


class LossError(ProtocolError):
    """A strict translation would have lost something."""

    def __init__(self, losses: Sequence[Loss]) -> None:
        more = f", and {len(losses) - 1} more" if len(losses) > 1 else ""
        super().__init__(f"{losses[0].code}: {losses[0].message}{more}", losses[0].path)
        self.args = (losses,)
        self.losses = losses


class ProviderError(ProtocolError):
    """What was given as a reply is the provider's error."""

    def __init__(self, error: Error, path: str = "/error") -> None:
        super().__init__(f"the provider answered with an error ({error.kind}): {error.message:.300}", path)
        self.args = (error, path)
        self.error = error


class LossWarning(UserWarning):
    """A call that returns plain values, and so has nowhere to list its losses, lost something."""
