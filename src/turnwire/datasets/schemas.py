"""The standalone schemas."""

import json
from collections.abc import Set
from functools import cache, lru_cache
from pathlib import Path

import turnwire_types

from ..codec.values import Json, decode, quote
from ..errors import TurnwireError

_FOLDER = Path(turnwire_types.__file__).with_name("schemas")


class UnknownSchema(TurnwireError):
    pass


def schema_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.json"))


def schema_text(name: str) -> bytes:
    if name not in schema_names():
        raise UnknownSchema(f"there is no schema {quote(name)}: `turnwire schema` lists them")
    return (_FOLDER / f"{name}.json").read_bytes()


@lru_cache(maxsize=4096)
def may_know(format: str, word: str) -> bool:
    """False if a key or a type is nowhere in the format's schemas, which is known without loading the format."""
    texts = _texts(format)
    return not texts or any(b'"%b"' % word.encode(errors="replace") in text for text in texts)


@cache
def declared_fields(format: str, kind: str) -> Set[str] | None:
    """The top-level keys of a request or a reply, if the format has a schema of its own that lists them."""
    path = _FOLDER / f"{format}.{kind}.json"
    if not path.exists():
        return None
    schema = decode(path.read_bytes())
    return schema["$defs"][schema["$ref"].rpartition("/")[2]].get("properties", {}).keys() or None


@cache
def _texts(format: str) -> list[bytes]:
    return [path.read_bytes() for path in _FOLDER.glob(f"{format}.re*.json")]


def load_schema(name: str) -> Json:
    loaded: Json = json.loads(schema_text(name))
    return loaded
