"""JSON Lines as Parquet. The rows wait on disk until the type of every column is known."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import IO, Any

from msgspec import ValidationError, convert

from ..codec.plain import parse
from ..errors import TurnwireError
from .column_types import JSON, Column
from .parquet import pa, pq

GROUP_SIZE = 4 * 1024 * 1024
_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), None: pa.null()}
# What JSON holds as text, by the start of its Arrow type's name.
_AS_TEXT = {"binary": bytes, "large_binary": bytes, "timestamp": datetime, "date": date, "time": time}
_AS_TEXT |= {"duration": timedelta, "decimal": Decimal}


@contextmanager
def writing(
    file: IO[bytes], folder: str | None, list_key: str, source: str, show: Callable[[str], None]
) -> Iterator[Callable[[bytes], object]]:
    """A bare list goes under `list_key`. If the file `source` is Parquet, its bytes and times keep their types."""
    with tempfile.TemporaryFile(dir=folder) as spool:
        yield spool.write
        columns: dict[str, Column] = {}
        for rows in _groups(spool, list_key, lambda share: show(f"Finding column types, {share:.0%}")):
            for row in rows:
                for name, value in row.items():
                    (columns.get(name) or columns.setdefault(name, Column())).note(value)
        earlier = _types_in(source)
        types = {name: partial(_arrow_type, column, earlier.get(name)) for name, column in columns.items()}
        schema = pa.schema([(name, type_with(pa.json_())) for name, type_with in types.items()])
        plain = pa.schema([(name, type_with(pa.string())) for name, type_with in types.items()])
        try:
            with pq.ParquetWriter(file, schema) as writer:
                for rows in _groups(spool, list_key, lambda share: show(f"Writing Parquet, {share:.0%}")):
                    stored = {name: [column.stored(row.get(name)) for row in rows] for name, column in columns.items()}
                    writer.write_table(pa.table(stored, plain).cast(schema))
        except (pa.ArrowException, ValidationError) as error:
            raise TurnwireError(f"cannot write the rows as Parquet: {error}") from None


def _groups(spool: IO[bytes], list_key: str, progress: Callable[[float], None]) -> Iterator[list[dict[str, Any]]]:
    size = spool.seek(0, os.SEEK_END)
    spool.seek(0)
    while lines := spool.readlines(GROUP_SIZE):
        yield [row if type(row := parse(line, [])) is dict else {list_key: row} for line in lines]
        progress(spool.tell() / size)


def _types_in(source: str) -> dict[str, Any]:
    with suppress(pa.ArrowException):
        return {field.name: field.type for field in pq.read_schema(source)} if os.path.isfile(source) else {}
    return {}


def _arrow_type(column: Column, was: Any, as_json: Any) -> Any:
    """`was` is the type that the input had in this place."""
    if column.kind is list:
        return pa.list_(_arrow_type(column.items, getattr(was, "value_type", None), as_json))
    if column.kind is dict:
        had = {field.name: field.type for field in was} if was is not None and pa.types.is_struct(was) else {}
        return pa.struct([(key, _arrow_type(member, had.get(key), as_json)) for key, member in column.members.items()])
    if column.kind is str and (
        kind := next((kind for name, kind in _AS_TEXT.items() if str(was).startswith(name)), None)
    ):
        column.from_text = partial(convert, type=kind)
        return was
    return as_json if column.kind is JSON else _SCALARS[column.kind]
