"""The files that a folder stands for."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import TurnwireError
from . import shapes
from .inputs import Warn, is_lines_name
from .report import counted


def expand(names: Iterable[str], warn: Warn, leaving: Iterable[str | None] = ()) -> list[str]:
    """Each folder gives way to the files at any depth in it, in order of name. `leaving` are the command's outputs."""
    outputs = {Path(name).resolve() for name in leaving if name}
    return [file for name in names for file in (_files(Path(name), outputs, warn) if Path(name).is_dir() else [name])]


def _files(folder: Path, outputs: set[Path], warn: Warn) -> list[str]:
    """Agents' logs if there are any, or else shards of a data set, or else JSON files."""
    files = sorted(str(path) for path in folder.rglob("*") if path.is_file() and path.resolve() not in outputs)
    shards = [name for name in files if is_lines_name(name) or name.lower().endswith(".parquet")]
    documents = [name for name in files if name.lower().removesuffix(".gz").endswith(".json")]
    chosen = list(filter(_is_log, shards)) or shards or documents
    if not chosen:
        raise TurnwireError(f"{folder}: the folder holds no JSON, JSON Lines or Parquet file")
    if others := sorted({*shards, *documents}.difference(chosen)):
        warn(f"warning: {folder}: passed over {counted(len(others), 'file')} of another kind, such as {others[0]}")
    return chosen


def _is_log(name: str) -> bool:
    with suppress(OSError, EOFError, zlib.error), (gzip.open if name.endswith(".gz") else open)(name, "rb") as file:
        lines = (line.removeprefix(BOM_UTF8).strip() for line in file) if is_lines_name(name) else iter(())
        return shapes.log_format(filter(None, lines)) is not None
    return False
