"""One line of progress, on a terminal only."""

import io
import os
import sys
import time
from typing import Self

import click

from ..datasets.report import counted
from .terminal import say

_INTERVAL = 0.2
_ERASE = "\r\x1b[K"


class StatusLine:
    def __init__(self, output: str) -> None:
        self._visible = sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.draw("")

    def draw(self, text: str) -> None:
        if self._visible:
            click.echo(_ERASE + text, err=True, nl=False)


class Progress(StatusLine):
    def __init__(self, file: io.BufferedReader, output: str) -> None:
        super().__init__(output)
        self._file = file
        self._due = time.monotonic() + _INTERVAL

    def show(self, records: int) -> None:
        if self._visible and time.monotonic() >= self._due:
            self._due = time.monotonic() + _INTERVAL
            size = os.fstat(self._file.fileno()).st_size if self._file.seekable() else 0
            self.draw(counted(records, "record") + (f", {self._file.tell() / size:.0%}" if size else ""))

    def say(self, text: str) -> None:
        self.draw("")
        say(text)
