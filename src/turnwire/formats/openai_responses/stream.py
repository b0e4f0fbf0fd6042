"""Streamed replies."""

from .stream_reader import Reader
from .stream_writer import Writer

__all__ = ["Reader", "Writer"]
