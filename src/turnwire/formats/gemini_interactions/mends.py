"""Content in shapes that the schema leaves out."""

from turnwire_types import gemini_interactions as wire

from ...codec.lenient import Mends
from ...codec.values import Json, dumps
from .outputs import JSON

_SCHEMA_TYPES = ("object", "array", "string", "number", "integer", "boolean")
_SCHEMA_KEYS = ("properties", "$ref", "anyOf", "oneOf")


def _bare_schema(body: Json) -> Json:
    """The SDK also takes a JSON Schema by itself as the format."""
    given = body.get("response_format")
    is_schema = type(given) is dict and (given.get("type") in _SCHEMA_TYPES or given.keys() & _SCHEMA_KEYS)
    return {"response_format": {"type": "text", "mime_type": JSON, "schema": given}} if is_schema else {}


def _listed_data(step: Json) -> Json:
    """A result is a list of the tool's own values, and not of blocks."""
    items = step.get("result")
    is_data = type(items) is list and not any(type(item) is dict and "type" in item for item in items)
    return {"result": dumps(items)} if items and is_data else {}


MENDS: Mends = {wire.Request: _bare_schema, wire.FunctionResult: _listed_data}
