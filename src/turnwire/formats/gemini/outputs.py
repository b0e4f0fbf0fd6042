"""The settings that ask for images and speech."""

from msgspec import UNSET

from turnwire_types import gemini as wire

from ...codec.values import Json
from ...mapping.tables import Settings, given
from ...model.neutral import Request

CONFIG = "/generationConfig"
IMAGE = Settings(
    wire.ImageConfig, {"image_aspect_ratio": "aspect_ratio", "image_size": "image_size"}, f"{CONFIG}/imageConfig"
)
PATHS = IMAGE.paths | {"output_modalities": f"{CONFIG}/responseModalities", "voice": f"{CONFIG}/speechConfig"}
VOICES = (
    "Kore Zephyr Puck Charon Fenrir Leda Orus Aoede Callirrhoe Autonoe Enceladus Iapetus Umbriel Algieba Despina"
    " Erinome Algenib Rasalgethi Laomedeia Achernar Alnilam Schedar Gacrux Pulcherrima Achird Zubenelgenubi"
    " Vindemiatrix Sadachbia Sadaltager Sulafat"
)


def read(config: wire.GenerationConfig) -> Json:
    fields = IMAGE.read(config.image_config) if config.image_config else {}
    if (kinds := [kind.lower() for kind in config.response_modalities or ()]) and kinds != ["text"]:
        fields["output_modalities"] = kinds
    if (speech := config.speech_config) and speech.voice_config and speech.voice_config.prebuilt_voice_config:
        fields["voice"] = given(speech.voice_config.prebuilt_voice_config.voice_name)
    return fields


def write(request: Request) -> Json:
    kinds, image = request.output_modalities or (), IMAGE.write(request)
    voice = request.voice and wire.VoiceConfig(prebuilt_voice_config=wire.PrebuiltVoice(voice_name=request.voice))
    return {
        # Speech comes alone, with no transcript.
        "response_modalities": ["AUDIO"] if "audio" in kinds else [kind.upper() for kind in kinds] or UNSET,
        "image_config": wire.ImageConfig(**image) if image else UNSET,
        "speech_config": wire.SpeechConfig(voice_config=voice) if voice else UNSET,
    }
