"""Ids for what the source did not name. They are marked, so that no provider is sent one as its own."""

from .signatures import checksum

_MARK = "_tw0"


def mint(prefix: str, seed: str, number: int) -> str:
    return f"{prefix}{_MARK}{checksum(seed):08x}{number}"


def is_minted(id: str) -> bool:
    return _MARK in id[:12]


def may_hold_minted(text: bytes) -> bool:
    return _MARK.encode() in text
