"""The odd shapes that compatible servers and their clients send."""

from turnwire_types import openai_responses as wire

from ...codec.lenient import Mends
from ...codec.values import Json
from ...mapping.mends import as_text, lone_content, wrapped


def _item(item: Json) -> Json:
    """An item of another type may have objects under these keys."""
    is_plain = item.get("type") in ("function_call", "function_call_output", "custom_tool_call_output")
    return as_text("arguments", "output")(item) if is_plain else lone_content(item, may_be_data=False)


def _image(part: Json) -> Json:
    """Chat's spelling."""
    link = part.get("image_url")
    return {"image_url": link["url"]} if type(link) is dict and link.keys() == {"url"} else {}


MENDS: Mends = {
    wire.Item: _item,
    wire.InputImage: _image,
    wire.InputAudio: wrapped("input_audio", "data", format="*"),
    wire.OutputText: as_text("text"),
}
# llama.cpp gives no `output` before there is any.
EVENT_MENDS: Mends = {**MENDS, wire.Response: lambda response: {"output": response.get("output") or []}}
