"""Log probabilities, where the chosen tokens and their alternatives stand in two lists."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from msgspec import UNSET

from turnwire_types import gemini as wire

from ...model.neutral import TokenLogprob


def read(result: wire.LogprobsResult) -> list[TokenLogprob] | None:
    steps = zip_longest(result.chosen_candidates or (), result.top_candidates or ())
    return [_read_token(chosen, top.candidates if top else None) for chosen, top in steps if chosen] or None


def _read_token(token: wire.TokenLogprob, others: Any = None) -> TokenLogprob:
    """Google leaves out a zero and an empty string."""
    alternatives = [_read_token(other) for other in others] if others else None
    return TokenLogprob(token.token or "", token.log_probability or 0.0, alternatives=alternatives)


def write(tokens: Sequence[TokenLogprob]) -> wire.LogprobsResult:
    def each(tokens: Sequence[TokenLogprob]) -> list[wire.TokenLogprob]:
        return [wire.TokenLogprob(token=token.token, log_probability=token.logprob) for token in tokens]

    tops = [wire.TopCandidates(candidates=each(token.alternatives or ())) for token in tokens]
    has_tops = any(token.alternatives for token in tokens)
    return wire.LogprobsResult(chosen_candidates=each(tokens), top_candidates=tops if has_tops else UNSET)
