"""A target: a format's rules, with those of the model laid over them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from os import PathLike
from os.path import dirname, join
from typing import Any

import msgspec

from ..errors import ProtocolError
from ..formats import FORMATS
from ..mapping.format import Format
from ..mapping.tables import set_fields
from ..neutral import Profile, Rules
from ..values import Json, encode, quote
from ..wire.codec import Codec

PLAIN_SETTINGS = (
    *("max_output_tokens", "temperature", "top_p", "top_k", "stop", "seed", "frequency_penalty", "presence_penalty"),
    *("choice_count", "parallel_tool_calls", "verbosity", "user", "stream"),
)


class Target(msgspec.Struct, frozen=True):
    format: Format
    rules: Rules
    is_call_id: Callable[[str], Any]
    is_tool_name: Callable[[str], Any]
    unsupported: Callable[[Any], Json]
    """Those of a request's settings that the target lacks."""


def load_profiles(path: str | PathLike[str]) -> list[Profile]:
    """Read a file that follows the `profiles` schema."""
    with open(path, "rb") as file:
        profiles, findings = Codec(list[Profile]).decode(file.read())
    for index, profile in enumerate(profiles):
        if unknown := findings and findings.aside(profile):
            raise ProtocolError(f"a profile has no field {quote(min(unknown))}", f"/{index}")
        _overlay(Rules(), profile)
    return list(profiles)


@cache
def _built_in() -> list[Profile]:
    return load_profiles(join(dirname(__file__), "profiles.json"))


def key_of(profiles: Sequence[Profile | Json]) -> bytes:
    """The caller's profiles in a form that a cache can hold."""
    return encode(profiles)


@lru_cache(maxsize=1024)
def target_for(format_name: str, model: str | None, profiles: bytes = b"") -> Target:
    format = FORMATS[format_name]
    try:
        own = msgspec.json.decode(profiles or b"[]", type=list[Profile])
        rules = _apply(format.rules, format_name, (model or "").lower(), [*_built_in(), *own])
        is_call_id, is_tool_name = (
            re.compile(pattern, re.DOTALL).fullmatch for pattern in (rules.call_id, rules.tool_name)
        )
    except (msgspec.ValidationError, re.error) as error:
        raise ProtocolError(f"bad model profile: {error}") from None
    lacks = tuple(name for name in PLAIN_SETTINGS if name not in rules.settings or name in rules.without_settings)
    return Target(format, rules, is_call_id, is_tool_name, _given(lacks))


@cache
def _given(names: tuple[str, ...]) -> Callable[[Any], Json]:
    return set_fields({name: name for name in names})


def issuer_of(format_name: str, model: str | None, profiles: bytes = b"") -> str:
    return target_for(format_name, model, profiles).rules.vendor or format_name


def _apply(rules: Rules, format_name: str, model: str, profiles: Sequence[Profile]) -> Rules:
    for profile in profiles:
        if profile.formats is not None and format_name not in profile.formats:
            continue
        if re.search(profile.match, model) and _version(model) >= (profile.since or 0):
            if profile.like:
                rules = _apply(rules, format_name, profile.like.lower(), [p for p in profiles if not p.like])
            rules = _overlay(rules, profile)
    return rules


def _overlay(rules: Rules, profile: Profile) -> Rules:
    fields = msgspec.structs.asdict(rules) | dict(profile.rules)
    try:
        changed = msgspec.convert(fields, Rules)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"bad profile for {quote(profile.match)}: {error}") from None
    return msgspec.structs.replace(changed, refused_spellings={*rules.refused_spellings, *changed.refused_spellings})


def _version(model: str) -> float:
    """4.5 for `us.anthropic.claude-sonnet-4-5-20250929-v1:0`. An id without a version is the newest."""
    name = re.sub(r"\d{4}(-\d\d-\d\d|\d*)|-v\d+(:\d+)?$|-\d+[bk]\b", "", model.rpartition("/")[2])
    found = re.search(r"(1\d(?!\d)|\d)(?:\.(\d+)|-(\d\d?)(?!\d))?", name)
    return float(f"{found[1]}.{min(int((found[2] or found[3] or '0')[:2]), 9)}") if found else float("inf")
