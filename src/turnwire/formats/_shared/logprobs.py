"""Log probabilities as OpenAI spells them, and Ollama after it."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from ...model.neutral import TokenLogprob


def read(tokens: Any) -> list[TokenLogprob] | None:
    return [_read_token(token) for token in tokens] if tokens else None


def _read_token(token: Any) -> TokenLogprob:
    piece = token.bytes if token.bytes and token.bytes != list(token.token.encode()) else None
    return TokenLogprob(token.token, token.logprob, piece, read(token.top_logprobs))


def write(tokens: Sequence[TokenLogprob], cls: Any) -> list[Any]:
    """`cls` is the format's struct."""

    def write_token(token: TokenLogprob, top: Any = UNSET) -> Any:
        piece = list(token.utf8 or token.token.encode())
        return cls(token=token.token, logprob=token.logprob, bytes=piece, top_logprobs=top)

    return [write_token(token, [write_token(other) for other in token.alternatives or ()]) for token in tokens]
