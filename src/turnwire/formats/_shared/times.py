"""A reply's time, where a format spells it in RFC 3339."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

_LAST = 253_402_300_799  # the end of the year 9999


def read_time(text: Any) -> int | None:
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return max(int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()), 0) or None


@lru_cache(maxsize=16)
def write_time(seconds: int | None) -> str:
    """The epoch stands for an unknown time, since equal input must give equal output."""
    return f"{datetime.fromtimestamp(min(max(seconds or 0, 0), _LAST), UTC):%Y-%m-%dT%H:%M:%SZ}"
