"""What a reply is asked to hold besides text: images, speech and log probabilities."""

from msgspec.structs import force_setattr

from ....mapping.tables import set_fields
from ....mapping.writing import Writing
from ....model.neutral import Request
from .generation import drop, lower

MOST_ALTERNATIVES = 20
_SETTINGS_OF = {
    "image": set_fields({name: name for name in ("image_aspect_ratio", "image_size")}),
    "audio": set_fields({name: name for name in ("voice", "audio_format")}),
}


def fit_logprobs(request: Request, writing: Writing) -> None:
    """Alternatives are refused unless log probabilities are on."""
    if (request.top_logprobs or 0) > MOST_ALTERNATIVES:
        lower("top_logprobs", MOST_ALTERNATIVES, request, writing)
    elif not (request.logprobs or request.top_logprobs):
        force_setattr(request, "top_logprobs", None)
    force_setattr(request, "logprobs", bool(request.logprobs or request.top_logprobs) or None)


def fit_modalities(request: Request, writing: Writing) -> None:
    asked, possible = request.output_modalities or (), writing.rules.output_media
    for kind, settings_of in _SETTINGS_OF.items():
        if kind not in possible:
            drop(settings_of(request), f"the model produces no {kind}", request, writing)
    kept = [kind for kind in asked if kind == "text" or kind in possible]
    if len(kept) < len(asked):
        message = f"the model produces only {' and '.join(['text', *possible])}"
        writing.report_setting("output_modalities", "setting_changed", "behaviour", message)
        force_setattr(request, "output_modalities", kept if set(kept) - {"text"} else None)
    if "audio" in kept and writing.reading.format.family != writing.format.family:
        _fit_voice(request, writing)


def _fit_voice(request: Request, writing: Writing) -> None:
    """Each vendor has voices of its own, and needs one."""
    voices = writing.rules.voices
    if voices and request.voice not in voices:
        if request.voice:
            writing.report_setting("voice", "setting_changed", "behaviour", f"the model got its voice `{voices[0]}`")
        force_setattr(request, "voice", voices[0])
