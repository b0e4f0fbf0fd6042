"""Streamed replies, from any format to any other. Nothing here does I/O."""

from .fold import fold_stream
from .translator import StreamTranslator

__all__ = ["StreamTranslator", "fold_stream"]
