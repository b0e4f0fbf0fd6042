"""The rows of a Parquet file as JSON text, a batch at a time."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import IO, Any

from msgspec import Raw

from ..codec.values import encode, quote
from ..errors import TurnwireError
from . import shapes

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise TurnwireError("Parquet needs pyarrow: pip install 'turnwire[parquet]'") from None

__all__ = ["pa", "pq", "read"]

ROWS_READ = 64
BLOCK_SIZE = 1024 * 1024
_WORDS = ("content", "text", "value", "instruction", "input", "output")
Convert = Callable[[Any], Any]


def read(name: str, file: IO[bytes], stack: ExitStack) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of rows, each after the number of its first."""
    if not file.seekable():  # the index stands at the end
        shutil.copyfileobj(file, file := stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    number, size, texts = 1, 0, list[bytes]()
    try:
        table = pq.ParquetFile(file, buffer_size=BLOCK_SIZE, pre_buffer=False, arrow_extensions_enabled=True)
        if column := _text_as_binary(table):
            raise TurnwireError(f"{name}: {quote(column)} is binary, and would be read as base64: cast it to string")
        readers = {field.name: _reader(field.type) for field in table.schema_arrow}
        for group in range(table.num_row_groups):
            for batch in table.iter_batches(ROWS_READ, [group], use_threads=False):
                rows = [_row(row, readers) for row in batch.to_pylist()]
                texts, size = texts + rows, size + sum(map(len, rows))
                if size >= BLOCK_SIZE:
                    yield number, texts
                    number, size, texts = number + len(texts), 0, []
    except (pa.ArrowException, OSError, ValueError, TypeError) as error:
        raise TurnwireError(f"{name}: cannot read it as Parquet: {error}") from None
    yield number, texts


def _text_as_binary(table: Any) -> str | None:
    """Some writers store a conversation's words without saying that they are text."""
    for column in table.schema:
        steps = column.path.split(".")
        is_binary = column.physical_type == "BYTE_ARRAY" and column.logical_type.type == "NONE"
        if is_binary and steps[-1] in _WORDS and _is_field(steps[0]):
            return str(column.path)
    return None


def _row(row: dict[str, Any], readers: dict[str, Convert]) -> bytes:
    """A null among the user's own columns is a value. A null for a format's field is its absence."""
    return encode(
        {
            key: value if value is None else readers[key](value)
            for key, value in row.items()
            if value is not None or not _is_field(key)
        }
    )


@cache
def _is_field(key: str) -> bool:
    return any(shapes.has_field(format, "request", key) for format in shapes.signs())


def _reader(kind: Any) -> Convert:
    """Arrow gives every struct of a column all the keys that any has, so a null member is padding."""
    if isinstance(kind, pa.JsonType):
        return lambda text: Raw(" ".join(text.split("\n")).encode())
    if pa.types.is_struct(kind):
        members = {field.name: _reader(field.type) for field in kind}
        return lambda value: {key: members[key](item) for key, item in value.items() if item is not None}
    if pa.types.is_map(kind):
        inner = _reader(kind.item_type)
        return lambda pairs: {key: item if item is None else inner(item) for key, item in pairs}
    if pa.types.is_nested(kind) and hasattr(kind, "value_type"):
        inner = _reader(kind.value_type)
        return lambda items: [item if item is None else inner(item) for item in items]
    return (lambda time: time.isoformat()) if pa.types.is_timestamp(kind) else lambda value: value
