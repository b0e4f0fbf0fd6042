"""Writes that a crash cannot spoil."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, Literal

from ..errors import TurnwireError

PRIVATE = 0o600


@contextmanager
def replacing(path: Path, mode: int = PRIVATE) -> Iterator[BinaryIO]:
    """A file that takes the path once it is whole. Follows a symbolic link. `mode` is for a path that is new."""
    path = Path(os.path.realpath(path))
    temporary = str(path.with_name(f".{path.name:.40}.{os.urandom(6).hex()}.tmp"))
    mode = PRIVATE if path.exists() else mode
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(FileNotFoundError):
                _inherit_access(temporary, path)
            yield file
            _sync(file)
        os.replace(temporary, path)
    except BaseException as error:
        if isinstance(error, OSError) and error.filename == temporary:
            error.filename = str(path)
        with suppress(OSError):
            os.unlink(temporary)
        raise
    _sync_directory(path.parent)


@contextmanager
def appending(path: Path) -> Iterator[BinaryIO]:
    """Open a file to read it and add to it, one process at a time. A new one is private."""
    with _opened_alone(path, "a+b") as file:
        is_new = file.seek(0, os.SEEK_END) == 0
        yield file
        _sync(file)
    if is_new:
        _sync_directory(path.resolve().parent)


def locked(path: Path) -> AbstractContextManager[object]:
    """Keep other writers from a file that is to be replaced. Windows could not replace one that is open."""
    if sys.platform == "win32" or not path.is_file():
        return nullcontext()
    return _opened_alone(path, "r+b" if os.access(path, os.W_OK) else "rb")  # NFS locks only what is open for writing


@contextmanager
def _opened_alone(path: Path, mode: Literal["a+b", "r+b", "rb"]) -> Iterator[BinaryIO]:
    while True:
        with open(path, mode, opener=lambda name, flags: os.open(name, flags, PRIVATE)) as file:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # or a save replaced it during the wait
                yield file
                return


def _inherit_access(temporary: str, path: Path) -> None:
    old = path.stat()
    if not stat.S_ISREG(old.st_mode):
        raise TurnwireError(f"a conversation can only replace a regular file: {path}")
    if sys.platform != "win32":
        with suppress(OSError):  # a member may keep the group, but only root the owner
            os.chown(temporary, -1, old.st_gid)
            os.chown(temporary, old.st_uid, -1)
    os.chmod(temporary, stat.S_IMODE(old.st_mode))


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def _sync_directory(directory: Path) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot, and the file is in place already
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
