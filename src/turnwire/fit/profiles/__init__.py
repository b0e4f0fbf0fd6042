"""A target: a format's rules, with those of the model laid over them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from os import PathLike, listdir
from os.path import dirname, join
from typing import Any

import msgspec
from msgspec.structs import asdict, fields, replace

from ...codec.decoding import Codec
from ...codec.values import Json, encode, quote
from ...errors import ProtocolError
from ...mapping.format import Target
from ...mapping.registry import FORMATS
from ...mapping.tables import collector
from ...model.neutral import OutputFormat, Profile, ReasoningSettings, Request, Rules, ToolChoice

_PROFILES = Codec(list[Profile])

# The fields of a request that have repairs of their own, with those of their members that every format maps.
_REPAIRED = {"messages", "model", "tools", "cache", "provider_options", "origin"}
_NESTED: dict[str, tuple[type[msgspec.Struct], str]] = {
    "tool_choice": (ToolChoice, "mode names"),
    "output_format": (OutputFormat, "schema name description strict"),
    "reasoning": (ReasoningSettings, "enabled effort budget_tokens summary between_tools"),
}
SETTINGS = {f.name: f.default for f in fields(Request) if f.name not in _REPAIRED and f.name not in _NESTED} | {
    f"{name}.{f.name}": f.default
    for name, (cls, mapped) in _NESTED.items()
    for f in fields(cls)
    if f.name not in mapped.split()
}
"""All others, with their defaults. A target that does not list one among its `settings` reports it."""


def load_profiles(path: str | PathLike[str]) -> list[Profile]:
    """Read a file that follows the `profiles` schema, for the argument `profiles`. A fault raises `ProtocolError`."""
    profiles = _read(path)
    for profile in profiles:
        _overlay(Rules(), profile)
    return profiles


def _read(path: str | PathLike[str]) -> list[Profile]:
    with open(path, "rb") as file:
        profiles, findings = _PROFILES.decode(file.read())
    for index, profile in enumerate(profiles):
        if unknown := findings and findings.unknown(profile):
            raise ProtocolError(f"a profile has no field {quote(min(unknown))}", f"/{index}")
    return list(profiles)


@cache
def _built_in() -> list[Profile]:
    """One file for each vendor."""
    folder = dirname(__file__)
    return [p for name in sorted(listdir(folder)) if name.endswith(".json") for p in _read(join(folder, name))]


def key_of(profiles: Sequence[Profile | Json]) -> bytes:
    """The caller's profiles in a form that a cache can hold."""
    return encode(profiles)


@lru_cache(maxsize=1024)
def target_for(format_name: str, model: str | None, profiles: bytes = b"") -> Target:
    format = FORMATS[format_name]
    try:
        own = msgspec.json.decode(profiles or b"[]", type=list[Profile])
        rules = _apply(format.rules, {format_name, *format.profiles_as}, (model or "").lower(), [*_built_in(), *own])
        is_call_id, is_tool_name = (
            re.compile(pattern, re.DOTALL).fullmatch for pattern in (rules.call_id, rules.tool_name)
        )
    except (msgspec.ValidationError, re.error) as error:
        raise ProtocolError(f"bad model profile: {error}") from None
    lacks = tuple(name for name in SETTINGS if name not in rules.settings or name in rules.without_settings)
    return Target(format, rules, is_call_id, is_tool_name, _given(lacks))


@cache
def _given(names: tuple[str, ...]) -> Callable[[Any], Json]:
    entries = [
        (name, f"s.{name.partition('.')[0]} is not None and s.{name} != {SETTINGS[name]!r}", f"s.{name}")
        for name in names
    ]
    return collector(entries)


def issuer_of(format_name: str, model: str | None, profiles: bytes = b"") -> str:
    return target_for(format_name, model, profiles).rules.vendor or format_name


def _apply(rules: Rules, names: set[str], model: str, profiles: Sequence[Profile]) -> Rules:
    for profile in profiles:
        if profile.formats is not None and names.isdisjoint(profile.formats):
            continue
        if re.search(profile.match, model) and _version(model) >= (profile.since or 0):
            if profile.like:
                rules = _apply(rules, names, profile.like.lower(), [p for p in profiles if not p.like])
            rules = _overlay(rules, profile)
    return rules


def _overlay(rules: Rules, profile: Profile) -> Rules:
    try:
        changed = msgspec.convert(asdict(rules) | dict(profile.rules), Rules)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"bad profile for {quote(profile.match)}: {error}") from None
    return replace(changed, refused_spellings={*rules.refused_spellings, *changed.refused_spellings})


def _version(model: str) -> float:
    """4.5 for `us.anthropic.claude-sonnet-4-5-20250929-v1:0`. An id without a version is the newest."""
    name = re.sub(r"\d{4}(-\d\d-\d\d|\d*)|-v\d+(:\d+)?$|-\d+[bk]\b", "", model.rpartition("/")[2])
    found = re.search(r"(1\d(?!\d)|\d)(?:\.(\d+)|-(\d\d?)(?!\d))?", name)
    return float(f"{found[1]}.{min(int((found[2] or found[3] or '0')[:2]), 9)}") if found else float("inf")
