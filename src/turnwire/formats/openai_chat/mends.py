"""The odd shapes that compatible servers and their clients send."""

from turnwire_types import openai_chat as wire

from ...codec.lenient import Mends
from ...codec.values import Json
from ...mapping.mends import lone_content, wrapped


def _message(message: Json) -> Json:
    return lone_content(message, may_be_data=message.get("role") in ("assistant", "tool", "function", None))


def _choice(choice: Json) -> Json:
    """Some servers have their own word for the role, and Azure leaves out a message that it has filtered."""
    if type(message := choice.get("message")) is dict and message.get("role") in ("", "model"):
        return {"message": message | {"role": "assistant"}}
    is_withheld = choice.get("finish_reason") == "content_filter" or choice.get("error")
    return {"message": {"role": "assistant"}} if is_withheld and not choice.get("message") else {}


MENDS: Mends = {
    wire.Message: _message,
    wire.Delta: _message,
    wire.Choice: _choice,
    wire.AudioPart: wrapped("input_audio", "data", format="*"),
    wire.Audio: lambda audio: {"format": audio.get("format") or "*"},
    wire.VideoPart: wrapped("video_url", "url"),
    wire.ThinkingPart: lambda part: (
        {"thinking": [{"type": "text", "text": text}]} if type(text := part.get("thinking")) is str else {}
    ),
}
