"""The AI SDK's `providerOptions`, which is where signatures and cache marks live."""

from typing import Any

from msgspec import UNSET

from turnwire_types import ai_sdk as wire

from ...codec.values import Json
from ...mapping.reading import read_mark
from ...mapping.registry import is_sdk_namespace
from ...mapping.tables import optional
from ...mapping.writing import Writing
from ...model import media
from ...model.neutral import CacheMark, Phase, ProviderOptions, Reasoning, Signature
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI, sign
from .item_ids import item_id

NONE = wire.Options()


class Options:
    """One part's options, with each vendor's several names folded into one."""

    def __init__(self, options: Any) -> None:
        options = options or wire.ProviderOptions()
        self._claude = [found for found in (options.anthropic, options.amazon_bedrock, options.bedrock) if found]
        self._google = options.google or options.google_vertex or options.vertex or NONE
        self.openai: wire.Options = options.openai or options.azure or NONE

    @property
    def cache(self) -> CacheMark | None:
        marks = (found.cache_control or found.snake_cache_control or found.cache_point for found in self._claude)
        return read_mark(next(filter(None, marks), self.openai.prompt_cache_breakpoint))

    def google_signature(self, text: str = "") -> Signature | None:
        return sign(GOOGLE, self._google.thought_signature or None, text)

    def reasoning_signature(self, text: str) -> Signature | None:
        for found in self._claude:
            blob = media.from_base64(found.redacted_content) if found.redacted_content else None
            if redacted := found.redacted_data or (blob and blob.decode(errors="replace")):
                return sign(ANTHROPIC, redacted, text, redacted=True)
            if found.signature:
                return sign(ANTHROPIC, found.signature, text)
        encrypted = self.openai.reasoning_encrypted_content or None
        return sign(OPENAI, encrypted, text, id=self.openai.item_id or None) or self.google_signature(text)


def write(part: Any, phase: Phase | None = None) -> Any:
    claude, openai, google = wire.Options(), wire.Options(), wire.Options()
    signature: Signature | None = getattr(part, "signature", None)
    if signature and signature.issuer == GOOGLE:
        google.thought_signature = signature.value
    elif signature and signature.issuer == OPENAI:
        openai.item_id, openai.reasoning_encrypted_content = optional(signature.id), signature.value or None
    elif signature:
        setattr(claude, "redacted_data" if signature.redacted else "signature", signature.value)
    if mark := getattr(part, "cache", None):
        claude.cache_control = write_mark(mark)
    if type(part) is not Reasoning:
        openai.item_id = optional(item_id(part))
    openai.phase = optional(phase)
    openai.namespace = getattr(part, "namespace", None) or UNSET
    openai.image_detail = getattr(part, "detail", None) or UNSET
    used = {
        name: found for name, found in (("anthropic", claude), ("openai", openai), ("google", google)) if found != NONE
    }
    return wire.ProviderOptions(**used) if used else UNSET


def write_mark(mark: CacheMark) -> wire.CacheMark:
    return wire.CacheMark(type="ephemeral", ttl=optional(mark.ttl))


def others(options: ProviderOptions | None) -> Json:
    """The options under a provider's name. Only the AI SDK has a place for them."""
    return {name: fields for name, fields in (options or {}).items() if is_sdk_namespace(name, fields)}


def with_others(node: Any, options: ProviderOptions | None, writing: Writing) -> Any:
    return writing.merge(node, {"providerOptions": found}) if options and (found := others(options)) else node


def coverage(types: Any) -> dict[Any, str]:
    """What `Options` consumes, for a module that defines these structs."""
    return {
        types.ProviderOptions: " ".join("+" + name for name in types.ProviderOptions.__struct_fields__),
        types.Options: "+cache_control +snake_cache_control +cache_point +prompt_cache_breakpoint"
        " signature redacted_data redacted_content"
        " thought_signature item_id reasoning_encrypted_content phase namespace image_detail",
        types.CacheMark: "type ttl",
        types.CacheBreakpoint: "mode ttl",
    }
