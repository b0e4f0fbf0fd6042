"""What Google's two APIs share: its uploads, and the tools that it runs. Search is neutral, and not among them."""

from ...codec.values import snake_case
from ...mapping.writing import Writing
from ...model.neutral import Function, Opaque, Tool

GENERATE_CONTENT, INTERACTIONS = "gemini", "gemini-interactions"
UPLOADS = ("files/", "gs://", "https://generativelanguage.googleapis.com/")
_KEYS = {snake_case(key): key for key in ("codeExecution", "urlContext", "googleMaps")}


def for_other_api(tool: Opaque, writing: Writing) -> list[Tool] | None:
    """The tool as the target spells it, if it has no settings."""
    route, value = (tool.format, writing.format.home), tool.value
    if route == (GENERATE_CONTENT, INTERACTIONS):
        kinds = [snake_case(key) for key, settings in value.items() if settings is not None]
        is_plain = kinds and _KEYS.keys() >= set(kinds) and not any(value.values())
        return [Opaque(INTERACTIONS, {"type": kind}) for kind in kinds] if is_plain else None
    # `generateContent` takes them beside functions only if it may show their steps, which this client did not ask for.
    if route == (INTERACTIONS, GENERATE_CONTENT) and Function not in map(type, writing.document.tools or ()):
        key = _KEYS.get(str(value.get("type")))
        return [Opaque(GENERATE_CONTENT, {key: {}})] if key and len(value) == 1 else None
    return None
