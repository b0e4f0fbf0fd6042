"""A server on this machine runs what it was started with, under any name, and a refusal there costs nothing.

So it gets a request's media whatever the profiles say of that name, and if it refuses, the request once more without.
"""

import re
from collections.abc import Sequence
from ipaddress import ip_address

from ..model.neutral import Profile

ANY_MEDIA = Profile("", rules={"without_media": []})
_REFUSALS = (400, 404, 415, 422, 500)
# As llama.cpp, vLLM, Ollama and LM Studio say it.
_TEXT_ONLY = re.compile(rb"image input is not supported|not a multimodal model|not support (image|vision|multimodal)")


def profiles_after(status: int, refusal: bytes) -> Sequence[Profile] | None:
    """What takes the place of `ANY_MEDIA`, or None if the error cannot be about media."""
    if status not in _REFUSALS:
        return None
    return [Profile("", rules={"without_media": ["image/*", "video/*"]})] if _TEXT_ONLY.search(refusal) else []


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
