"""Where results go. A file appears whole or not at all."""

import gzip
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from .progress import StatusLine
from .terminal import harmless

Write = Callable[[bytes], object]


@contextmanager
def open_output(path: str, list_key: str = "", source: str = "") -> Iterator[Write]:
    """Parquet is given JSON Lines. `parquet_output.writing` says what it makes of the other arguments."""
    if path == "-":
        yield _print
        return
    from ..history.files import replacing  # its package is slow to import

    is_device = os.path.exists(path) and not os.path.isfile(path)
    with open(path, "wb") if is_device else replacing(Path(path), 0o666) as file:
        if path.endswith(".gz"):
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                yield packed.write
        elif is_parquet_name(path):
            from ..datasets import parquet_output

            folder = None if is_device else os.path.dirname(path) or "."
            with StatusLine(path) as line, parquet_output.writing(file, folder, list_key, source, line.draw) as write:
                yield write
        else:
            yield file.write


def is_parquet_name(path: str) -> bool:
    return path.lower().endswith(".parquet")


def _print(data: bytes) -> None:
    click.echo(harmless(data.decode(errors="replace")) if sys.stdout.isatty() else data, nl=False)


def refuse_overlap(source: str, output: str, rejects: str | None) -> None:
    files = {"the input": _identity(source, sys.stdin), "the output": _identity(output, sys.stdout)}
    if rejects:
        files["--rejects"] = _identity(rejects, sys.stdout)
    owners: dict[object, str] = {}
    for role, identity in files.items():
        if identity and owners.setdefault(identity, role) != role:
            raise click.UsageError(f"{owners[identity]} and {role} are the same file")


def _identity(path: str, standard: IO[str]) -> object:
    """What tells a regular file from all others, under any of its names."""
    try:
        target = standard.fileno() if path == "-" else path
        status = os.stat(target)
    except OSError:
        return path != "-" and os.path.realpath(path)
    return os.path.isfile(target) and (status.st_dev, status.st_ino)
