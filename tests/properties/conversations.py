"""Strategies for neutral requests and replies, as plain JSON.

Every text, call, result, thought and signature holds a marker of its own, such as `said0007`, so that a test can look
for it in any format's output without knowing that format.
"""

import base64
import json
import re
import zlib
from itertools import count

from hypothesis import strategies as st

CONTENT_MARKER = re.compile(r"(?:said|args|gave)\d{4}")
THOUGHT_MARKER = re.compile(r"idea\d{4}")
SIGNATURE_MARKER = re.compile(r"SIGN[a-z]+\d+")
ISSUERS = ("anthropic", "google", "openai")


def one(*values):
    return st.sampled_from(values)


def record(required, **optional):
    """An object with the `required` members and, now and then, each of the others. Members may be plain values."""
    members = {
        key: value if isinstance(value, st.SearchStrategy) else st.just(value) for key, value in required.items()
    }
    extras = st.lists(one(*optional), max_size=(len(optional) + 1) // 2, unique=True) if optional else st.just([])
    return extras.flatmap(lambda keys: st.fixed_dictionaries(members | {key: optional[key] for key in keys}))


def _base64(data):
    return base64.b64encode(data).decode()


def _signature(*issuers, **members):
    return one(*({"issuer": issuer, **members} for issuer in issuers))


_redacted = _signature("anthropic", redacted=True)
_cache = one({}, {"ttl": "5m"}, {"ttl": "1h"})
_words = one("said# and more", "said#", ' said# "é" \\ 😀\u2028\n', "data: said#\n\n")
_text = record({"type": "text", "text": _words}, cache=_cache)
_any_text = st.one_of(_text, record({"type": "text", "text": _words | one("", " \n")}, cache=_cache))
_media = one(
    {"media_type": "image/png", "data": _base64(b"\x89PNG\r\n\x1a\n\xff")},
    {"media_type": "image/jpeg", "url": "https://example.com/tram.jpg", "detail": "low"},
    {"media_type": "image/bmp", "data": _base64(b"BM\xff\xfe")},
    {"media_type": "application/pdf", "data": _base64(b"%PDF-1.7\xff"), "filename": "Q1 report.pdf"},
    {"media_type": "application/pdf", "url": "https://example.com/report.pdf"},
    {"media_type": "application/pdf", "file_id": "file-abc", "file_owner": "openai"},
    {"media_type": "text/plain", "data": _base64(b"Tide tables")},
    {"media_type": "audio/wav", "data": _base64(b"RIFF\xff\xff\xff\xffWAVE")},
    {"media_type": "video/mp4", "url": "gs://bucket/tram.mp4"},
).flatmap(lambda media: record({"type": "media", **media}, cache=_cache))
_reasoning = st.one_of(
    record({"type": "reasoning", "text": "idea# about the tides"}),
    record({"type": "reasoning", "text": one("idea# about the tides", ""), "signature": _signature(*ISSUERS)}),
    record({"type": "reasoning", "text": "", "signature": _redacted}),
)

_names = one("search", "read_file", "mcp.files/read", "mcp_files_read", "9 lives", "long_" * 30, "buscar_año")
_ids = one("call_#", "toolu_#", "search:0", "a.0", "a:0", "fc_#" + "x" * 70)
_arguments = one({"q": "args#"}, '{"q": "args#", "n": [1, 2.5, null]}')
_broken_arguments = one('{"q": "args#', '["args#"]', "", {})
_output = one("gave#", '{"found": "gave#"}', '{"$ref": "gave#"}', '["gave#"]', "", " ") | st.lists(
    one({"type": "text", "text": "gave#"}, {"type": "text", "text": ""}) | _media, max_size=3
)

_WORD = {"type": "string"}
_schemas = one(
    {"type": "object", "properties": {"q": _WORD}, "required": ["q"], "additionalProperties": False},
    {"type": "object", "properties": {"title": {"type": ["integer", "null"], "minimum": 1}, "default": {"const": 3}}},
    {"type": "object", "properties": {"tags": {"type": "array", "uniqueItems": True}, "kind": {"enum": [1, "b"]}}},
    {"type": "object", "properties": {"next": {"$ref": "#"}}},
    {
        "$ref": "#/$defs/Node",
        "$defs": {
            "Node": {"type": "object", "properties": {"kids": {"type": "array", "items": {"$ref": "#/$defs/Node"}}}}
        },
    },
    {"anyOf": [{"type": "object", "properties": {"q": _WORD}}, {"type": "object", "properties": {"r": _WORD}}]},
    {"$schema": "http://json-schema.org/draft-07/schema", "properties": {"q": {"oneOf": [_WORD, {"type": "number"}]}}},
    {"type": "object"},
    {},
)
_tool = record(
    {"type": "function", "name": _names},
    parameters=_schemas,
    description=one("Finds things.", ""),
    strict=st.booleans(),
    cache=_cache,
)
_settings = record(
    {},
    max_output_tokens=one(1, 1024, 20_000),
    temperature=one(0, 0.7, 1.8),
    top_p=one(0.9),
    top_k=one(40),
    stop=one(["END"], list("abcdef"), ["\n"]),
    seed=one(7),
    frequency_penalty=one(0.5),
    choice_count=one(1, 2),
    parallel_tool_calls=st.booleans(),
    stream=st.booleans(),
    cache=_cache,
    reasoning=one(
        {"enabled": False},
        {"enabled": True},
        *({"effort": effort} for effort in ("minimal", "medium", "max")),
        *({"enabled": True, "budget_tokens": budget} for budget in (100, 4096, 100_000)),
    ),
    output_format=one({}) | record({"schema": _schemas}, strict=st.booleans(), name=one("answer", "an answer!")),
)


def _message(role, parts, **optional):
    return record({"role": role, "parts": st.lists(parts, min_size=1, max_size=3)}, **optional)


_system = _message("system", _any_text)
_user = _message("user", st.one_of(_text, _any_text, _media), name=one("ana", "Ana María"))
_said = st.one_of(
    _text, _any_text, _reasoning, record({"type": "text", "text": _words}, signature=_signature("google"))
)
_answer = _message("assistant", _said, phase=one("final_answer"))


def _calls(ids, arguments, **optional):
    call = record({"type": "tool_call", "id": ids, "name": _names, "arguments": arguments}, **optional)
    return st.lists(call, min_size=1, max_size=3)


@st.composite
def _step(draw):
    """An assistant's calls and their results, which come in any order, together or apart."""
    serial = draw(st.integers(0, 99))
    calls = draw(
        _calls(_ids, _arguments | _arguments | _broken_arguments, signature=_signature("google"), cache=_cache)
    )
    calls = [call | {"id": call["id"].replace("#", f"{serial}{index}")} for index, call in enumerate(calls)]
    results = [
        draw(
            record(
                {"type": "tool_result", "tool_call_id": c["id"], "output": _output}, is_error=one(True), cache=_cache
            )
        )
        for c in draw(st.permutations(calls))
    ]
    groups = [results] if draw(st.booleans()) else [[result] for result in results]
    said = draw(st.lists(_said, max_size=2))
    return [{"role": "assistant", "parts": said + calls}, *({"role": "tool", "parts": group} for group in groups)]


@st.composite
def _histories(draw):
    messages = draw(st.lists(_system, max_size=2))
    for _ in range(draw(st.integers(0, 2))):
        steps = draw(st.lists(_step(), max_size=2))
        messages += [draw(_user), *(message for step in steps for message in step), draw(_answer)]
    return [*messages, draw(_user), *draw(st.just([]) | _step())]


@st.composite
def damaged(draw, messages):
    """Interrupted, trimmed, reordered or with a late system message. It stays as it is now and then."""
    messages = list(messages)
    for harm in draw(st.lists(one("remove", "trim", "interrupt", "swap", "system", "interject"), max_size=3)):
        at = draw(st.integers(0, len(messages) - 1))
        if harm == "remove" and len(messages) > 1:
            del messages[at]
        elif harm == "trim":
            del messages[:at]
        elif harm == "interrupt":
            del messages[at + 1 :]
        elif harm == "swap":
            messages[at : at + 2] = reversed(messages[at : at + 2])
        elif harm in ("system", "interject"):
            messages.insert(at, draw(_system if harm == "system" else _user))
    return messages


@st.composite
def requests(draw):
    request = {"messages": draw(damaged(draw(_histories()))), **draw(_settings)}
    if tools := draw(st.lists(_tool, max_size=3, unique_by=lambda tool: tool["name"])):
        names = st.lists(one(*(tool["name"] for tool in tools)), min_size=1, unique=True)
        choice = one({"mode": "none"}) | record({"mode": one("auto", "required")}, names=names)
        request |= draw(record({"tools": tools}, tool_choice=choice))
    return _marked(request)


@st.composite
def replies(draw, issuer=None):
    """A reply of `issuer`'s, signed where that vendor signs."""
    text = record({"type": "text", "text": _words})
    signed = {"signature": _signature(issuer)} if issuer else {}
    thought = record({"type": "reasoning", "text": "idea# about the tides", **signed})
    if issuer == "anthropic":
        thought |= record({"type": "reasoning", "text": "", "signature": _signature(issuer) | _redacted})
    calls = draw(st.just([]) | _calls(one("call_#", "search:#"), _arguments, **(signed if issuer == "google" else {})))
    parts = [*draw(st.lists(text | thought, max_size=3)), *([] if calls else [draw(text)]), *calls]
    reason = draw(one("tool_calls" if calls else "stop", "length", "content_filter"))
    usage = draw(record({"input_tokens": 90, "output_tokens": 40}, cache_read_tokens=one(64), reasoning_tokens=one(8)))
    choice = {"message": {"role": "assistant", "parts": parts}, "finish": {"reason": reason}}
    return _marked({"id": "reply", "model": "model", "created": 1767225600, "choices": [choice], "usage": usage})


def _marked(document):
    """Number each `#` that stands for a marker, then sign each text as it has become."""
    numbers = count()

    def sign(part):
        if signature := part.get("signature"):
            issuer, number = signature["issuer"], next(numbers)
            signature["value"] = f"SIGN{issuer:0<12}{number:04}"
            signature["checksum"] = zlib.crc32(part.get("text", "").encode())
            if issuer == "openai":
                signature["id"] = f"rs_{number}"
        return part

    text = re.sub(r"(?<=[a-z_:])#", lambda _: f"{next(numbers):04}", json.dumps(document))
    return json.loads(text, object_hook=sign)


def markers(value, pattern=CONTENT_MARKER, path=""):
    """Each marker in a JSON value, with the pointer of the string that holds it."""
    if isinstance(value, str):
        yield from ((match[0], path) for match in pattern.finditer(value))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from markers(item, pattern, f"{path}/{key}")
