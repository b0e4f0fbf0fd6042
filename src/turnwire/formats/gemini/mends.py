"""The odd shapes that compatible servers and their clients send."""

from turnwire_types import gemini as wire

from ...codec.lenient import Mends
from ...codec.values import Json
from ...mapping.mends import as_object


def _blob(blob: Json) -> Json:
    """The data tells a type that is not given."""
    return {} if blob.get("mimeType") else {"mimeType": "application/octet-stream"}


MENDS: Mends = {wire.FunctionCall: as_object("args"), wire.Blob: _blob}
