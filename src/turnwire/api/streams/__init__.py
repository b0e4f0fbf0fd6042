"""Streamed replies, from any format to any other. Nothing here does I/O."""

from .reader import Delta, ReplyStream, fold_stream, read_stream
from .translator import StreamTranslator

__all__ = ["Delta", "ReplyStream", "StreamTranslator", "fold_stream", "read_stream"]
