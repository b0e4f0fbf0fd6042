"""The settings that ask for images and speech."""

from msgspec import UNSET

from turnwire_types import openai_chat as wire

from ...codec.values import Json
from ...mapping.tables import Settings, given, optional
from ...model.neutral import Request

IMAGE = Settings(wire.ImageConfig, {"image_aspect_ratio": "aspect_ratio", "image_size": "image_size"}, "/image_config")
PATHS = IMAGE.paths | {"output_modalities": "/modalities", "voice": "/audio/voice", "audio_format": "/audio/format"}
VOICES = "alloy ash ballad coral echo fable nova onyx sage shimmer marin cedar"


def read(body: wire.Request) -> Json:
    fields = IMAGE.read(body.image_config) if body.image_config else {}
    if body.modalities and body.modalities != ["text"]:
        fields["output_modalities"] = body.modalities
    if speech := body.audio:
        fields |= {"voice": speech.voice if type(speech.voice) is str else None, "audio_format": given(speech.format)}
    return fields


def write(request: Request) -> Json:
    kinds, image = list(request.output_modalities or ()), IMAGE.write(request)
    fields: Json = {"modalities": kinds or UNSET, "image_config": wire.ImageConfig(**image) if image else UNSET}
    if kinds == ["audio"]:  # speech always comes with its transcript
        fields["modalities"] = ["text", "audio"]
    if "audio" in kinds or request.voice:
        encoding = request.audio_format or ("pcm16" if request.stream else "wav")
        fields["audio"] = wire.SpeechConfig(voice=optional(request.voice), format=encoding)
    return fields
