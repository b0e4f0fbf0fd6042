"""Signatures, and the checksum that ties one to its text."""

import zlib

from turnwire_types.core import Signature

ANTHROPIC, GOOGLE, OPENAI = "anthropic", "google", "openai"
CARRIER = "carrier"

# A carrier has a mark at both ends, so that one cut at either end is not mistaken for a vendor's signature.
CARRIER_MARK = "turnwire:"
CARRIER_MARK_BASE64 = "dHVybndpcmU6"
_MARKS = (CARRIER_MARK, CARRIER_MARK_BASE64)

# LiteLLM keeps Gemini's signature after this, at the end of a call's id.
ID_SEPARATOR = "__thought__"

# Gemini accepts these in place of a signature, as they are or in base64.
PLACEHOLDER = "c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I="
_UNSIGNED = {
    PLACEHOLDER,
    "skip_thought_signature_validator",
    "context_engineering_is_the_way_to_go",
    "Y29udGV4dF9lbmdpbmVlcmluZ19pc190aGVfd2F5X3RvX2dv",
}


def checksum(text: str, so_far: int = 0) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"), so_far) if text else so_far


def sign(
    issuer: str, value: str | None, text: str = "", *, redacted: bool = False, id: str | None = None
) -> Signature | None:
    """The signature that a wire field holds, if it holds one."""
    if not value:
        return Signature(issuer, "", checksum(text), id=id) if id else None
    if len(value) < 64 and value in _UNSIGNED:
        return None
    if value.startswith(_MARKS) or value.endswith(_MARKS):
        issuer = CARRIER
    return Signature(issuer, value, checksum(text), redacted, id)
