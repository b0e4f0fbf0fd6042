"""Small helpers that the tests share."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

from turnwire import FORMAT_NAMES
from turnwire.mapping.registry import FORMATS

WRITABLE = [name for name in FORMAT_NAMES if not FORMATS[name].read_only]


@cache
def validator(name):
    """The validator for a standalone schema (`anthropic.request`), or a part of one (`message#/$defs/Text`)."""
    file, _, pointer = name.partition("#")
    schema = json.loads((files("turnwire_types") / "schemas" / f"{file}.json").read_bytes())
    return Draft202012Validator(schema | {"$ref": f"#{pointer}"} if pointer else schema)


def resolve(document, pointer):
    """The value at a JSON Pointer. Raises LookupError or TypeError where there is none."""
    for token in pointer.split("/")[1:]:
        key = token.replace("~1", "/").replace("~0", "~")
        document = document[int(key) if isinstance(document, list) else key]
    return document
