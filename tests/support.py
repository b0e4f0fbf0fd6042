"""Small helpers that the tests share."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator


@cache
def validator(name):
    """The validator for one standalone schema, such as `anthropic.request` or `message`."""
    return Draft202012Validator(json.loads((files("turnwire_types") / "schemas" / f"{name}.json").read_bytes()))


def resolve(document, pointer):
    """The value at a JSON Pointer. Raises LookupError or TypeError where there is none."""
    for token in pointer.split("/")[1:]:
        key = token.replace("~1", "/").replace("~0", "~")
        document = document[int(key) if isinstance(document, list) else key]
    return document
