"""Golden files: plain JSON cases that follow case.schema.json, and what it takes to run one."""

import json
from pathlib import Path

from msgspec import to_builtins

import turnwire as tw
from turnwire.datasets.checks import schema_name
from turnwire.mapping.registry import FORMATS

from . import private

FOLDER = Path(__file__).parent
PATHS = sorted(FOLDER.glob("*/*.json"))

# The formats whose messages have no standalone schema.
MESSAGE_DEFINITIONS = {
    "openai-chat": "Message",
    "openai-responses": "Item",
    "anthropic": "Message",
    "gemini": "Content",
    "bedrock": "Message",
    "cohere": "Message",
    "gemini-interactions": "Item",
    "ollama": "Message",
}
ITEM_KINDS = {"messages": "message", "stream": "event"}


def load(path):
    """The case as turnwire gives it, with what is private back in place."""
    return private.put_back(json.loads(path.read_bytes()))


def schema_of(format, kind):
    family, unit = FORMATS[format].family, ITEM_KINDS.get(kind, kind)
    if unit == "message" and family in MESSAGE_DEFINITIONS:
        return f"{schema_name(format, 'request')}#/$defs/{MESSAGE_DEFINITIONS[family]}"
    return schema_name(format, unit)


def content(document):
    return next(document[key] for key in ("body", "items", "text") if key in document)


def run(case, target):
    """The output and the losses of one translation, or its error, as a case spells them."""
    kind, format = case["kind"], target["format"]
    options = case.get("options", {}) | target.get("options", {})
    if "model" in target:
        options["model"] = target["model"]
    try:
        value, losses, beside = _translate(kind, content(case["input"]), case["source"], format, options)
    except tw.ProtocolError as error:
        return {"error": {"type": type(error).__name__, "path": error.path, "message": error.message}}
    output = {"schema": schema_of(format, kind)}
    if target.get("output", {}).get("conforms") is False:
        output["conforms"] = False
    output["items" if kind in ITEM_KINDS else "body"] = value
    return {"output": output, **beside, "losses": to_builtins(losses)}


def _translate(kind, given, source, target, options):
    if kind == "stream":
        stream = tw.StreamTranslator(source=source, target=target, **options)
        events = [event for fed in given for event in stream.feed(fed)] + stream.close()
        return events, stream.losses, {}
    result = getattr(tw, f"translate_{kind}")(given, source=source, target=target, **options)
    return json.loads(result.json), result.losses, {"status": result.status} if kind == "error" else {}


def rerun(case):
    """The case with the neutral form and the outputs that its input gives now."""
    fresh = {key: case[key] for key in ("description", "kind", "source", "options", "input") if key in case}
    fresh["input"] = case["input"] | {"schema": schema_of(case["source"], case["kind"])}
    if neutral := run(case, {"format": "turnwire"}).get("output"):
        fresh["neutral"] = neutral
    fresh["targets"] = [
        {key: target[key] for key in ("format", "model", "options") if key in target} | run(case, target)
        for target in case["targets"]
    ]
    return fresh
