"""The standalone schemas."""

import json
from pathlib import Path

import turnwire_types

from ..codec.values import Json, quote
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


def load_schema(name: str) -> Json:
    loaded: Json = json.loads(schema_text(name))
    return loaded
