"""One vendor's clients on another's model, over HTTP. `Gateway` does no I/O; the transports need `turnwire[http]`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .backend import Outgoing
from .exchange import Exchange
from .gateway import Gateway

if TYPE_CHECKING:
    from .transport import AsyncTransport, Transport

__all__ = ["AsyncTransport", "Exchange", "Gateway", "Outgoing", "Transport"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.transport"), name)
