"""Parquet in and out, a batch at a time. Rows pass through as JSON text."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import IO, Any

from msgspec import Raw

from ..codec.plain import parse
from ..codec.values import encode
from ..errors import TurnwireError
from . import shapes
from .column_types import JSON, Column

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise TurnwireError("Parquet needs pyarrow: pip install 'turnwire[parquet]'") from None

ROWS_READ = 64
BLOCK_SIZE = 1024 * 1024
GROUP_SIZE = 4 * 1024 * 1024
Convert = Callable[[Any], Any]


def read(name: str, file: IO[bytes], stack: ExitStack) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of rows, each after the number of its first."""
    if not file.seekable():  # the index stands at the end
        shutil.copyfileobj(file, file := stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    number, size, texts = 1, 0, list[bytes]()
    try:
        table = pq.ParquetFile(file, buffer_size=BLOCK_SIZE, pre_buffer=False, arrow_extensions_enabled=True)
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
    return lambda value: value


@contextmanager
def writing(file: IO[bytes], key: str, folder: str | None) -> Iterator[Callable[[bytes], object]]:
    """Takes JSON Lines. They wait in `folder` until all the columns' types are known. A bare list goes under `key`."""
    with tempfile.TemporaryFile(dir=folder) as spool:
        yield spool.write
        columns: dict[str, Column] = {}
        for rows in _groups(spool, key):
            for row in rows:
                for name, value in row.items():
                    (columns.get(name) or columns.setdefault(name, Column())).note(value)
        schema = pa.schema([(name, _arrow_type(column, pa.json_())) for name, column in columns.items()])
        with pq.ParquetWriter(file, schema) as writer:
            for rows in _groups(spool, key):
                arrays = [
                    pa.array([column.stored(row.get(name)) for row in rows], _arrow_type(column, pa.string()))
                    for name, column in columns.items()
                ]
                writer.write_table(pa.table(arrays, names=list(columns)).cast(schema))


def _groups(spool: IO[bytes], key: str) -> Iterator[list[dict[str, Any]]]:
    spool.seek(0)
    while lines := spool.readlines(GROUP_SIZE):
        yield [row if type(row := parse(line, [])) is dict else {key: row} for line in lines]


def _arrow_type(column: Column, as_json: Any) -> Any:
    if column.kind is list:
        return pa.list_(_arrow_type(column.items, as_json))
    if column.kind is dict:
        return pa.struct([(name, _arrow_type(member, as_json)) for name, member in column.members.items()])
    scalars = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), JSON: as_json, None: pa.null()}
    return scalars[column.kind]
