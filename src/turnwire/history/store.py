"""Load and save a file, without erasing what others have written to it in between."""

import os
from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from turnwire_types import core

from ..codec.shelf import Shelf
from ..codec.values import fingerprint
from ..errors import ProtocolError, TurnwireError
from . import document, files, log
from .document import StoredConversation

MEMORY = 3_000_000  # bytes, which hold the sightings of 10,000 files
MAX_NEARBY = 100


class ConflictError(TurnwireError):
    """The file has changed since it was loaded or saved, and saving would erase that change. Nothing was written."""


class Seen(NamedTuple):
    """The start of a file that a conversation accounts for."""

    size: int
    checksum: int
    messages: int
    was_loaded: bool


Sightings = dict[str, Seen]
"""By real path."""

# A conversation that was built anew from loaded messages has no sightings of its own. It goes by those of its thread
# or task, or else by the process's latest load. Another thread's save is no sign that it has seen what was saved.
_nearby: ContextVar[Sightings] = ContextVar("sightings")
_latest: Shelf[Seen] = Shelf(MEMORY)


def load(path: Path, losses: list[str]) -> tuple[StoredConversation, Sightings]:
    data = path.read_bytes()
    stored = _read(path, data, losses)
    whole = data[: log.torn_from(data)] if log.is_log(path) else data
    _latest.discard(real := os.path.realpath(path))
    return stored, _note(real, Seen(len(whole), crc32(whole), len(stored.messages), was_loaded=True))


def save(path: Path, data: bytes, count: int, sightings: Sightings, overwrite: bool) -> Sightings:
    """`data` spells a conversation of `count` messages."""
    own = sightings.get(real := os.path.realpath(path))
    with files.locked(path):
        kept = b""
        if not overwrite and (seen := own or _nearby.get({}).get(real) or _latest.get(real)) and path.is_file():
            kept = _appended(path, data, seen, is_own=own is not None)
        with files.replacing(path) as new:
            new.writelines([data, kept])
        return sightings | _note(real, Seen(len(data), crc32(data), count, own is not None and own.was_loaded))


def _read(path: Path, data: bytes, losses: list[str]) -> StoredConversation:
    return log.read(data, losses) if log.is_log(path) else document.read(data, losses)


def _note(real: str, seen: Seen) -> Sightings:
    others = [item for item in _nearby.get({}).items() if item[0] != real]
    _nearby.set(dict([*others[-MAX_NEARBY:], (real, seen)]))  # a copy, since tasks inherit the old one
    _latest.put(real, _latest.get(real) or seen, 0)
    return {real: seen}


def _appended(path: Path, data: bytes, seen: Seen, *, is_own: bool) -> bytes:
    """The lines of the log that must follow `data`. Any other change that `data` would erase is a conflict."""
    present = path.read_bytes()
    has_grown = crc32(present[: seen.size]) == seen.checksum
    if has_grown and len(present) == seen.size:
        return b""
    ours, is_its_file = _read(path, data, []), is_own and (seen.was_loaded or has_grown)
    try:
        theirs = _read(path, present, [])
    except ProtocolError as error:
        if is_its_file or has_grown:
            raise _conflict(path) from error
        return b""
    our_keys, their_keys = _keys(ours.messages), _keys(theirs.messages)
    shared = set(our_keys).intersection(their_keys)
    continues = seen.was_loaded and shared.issuperset(their_keys[: seen.messages])
    if not (is_its_file or continues or any(role != "system" for role, _ in shared)):
        return b""  # one conversation takes the place of another
    lacking = Counter(their_keys) - Counter(our_keys)
    new = [key for key in their_keys[seen.messages if has_grown else 0 :] if key in lacking]
    if not new and (has_grown or theirs.metadata == ours.metadata):
        return b""
    # They can follow only what they followed in the file.
    start = len(their_keys) - len(new)
    if not (has_grown and their_keys[start:] == new and their_keys[:start][-1:] == our_keys[-1:]):
        raise _conflict(path)
    return log.write_lines(theirs.messages[start:], [])


def _keys(messages: Sequence[core.Message]) -> list[tuple[str, int]]:
    """What stays the same when a summary covers a message."""
    return [(m.role, fingerprint(replace(m, compressed=False, compressed_by_event_id=None))) for m in messages]


def _conflict(path: Path) -> ConflictError:
    return ConflictError(
        f"{path} has changed since it was loaded or saved: load it again, or pass `overwrite=True` to erase the change"
    )
