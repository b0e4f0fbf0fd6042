"""A target: a format's rules, with those of the model laid over them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from os import PathLike
from os.path import dirname, join
from typing import Any

import msgspec
from msgspec.structs import asdict

from ...codec.decoding import Codec
from ...codec.values import Json, encode, quote
from ...errors import ProtocolError
from ...mapping.format import Format, Target
from ...mapping.registry import FORMATS
from ...mapping.tables import collector, defaults_of
from ...model.neutral import OutputFormat, Profile, ReasoningSettings, Request, Rules, ToolChoice
from .makers import profile_files, usual_spelling, vendor_behind
from .narrowing import narrowed

_PROFILES = Codec(list[Profile])
_LONGEST_ID = 512

# The fields of a request that have repairs of their own, with those of their members that every format maps.
_REPAIRED = {"messages", "model", "tools", "cache", "provider_options", "origin", "web_search"}
_NESTED: dict[str, tuple[type[msgspec.Struct], str]] = {
    "tool_choice": (ToolChoice, "mode names others"),
    "output_format": (OutputFormat, "schema name description strict"),
    "reasoning": (ReasoningSettings, "enabled effort budget_tokens summary between_tools"),
}
SETTINGS = {name: default for name, default in defaults_of(Request).items() if name not in {*_REPAIRED, *_NESTED}} | {
    f"{name}.{member}": default
    for name, (cls, mapped) in _NESTED.items()
    for member, default in defaults_of(cls).items()
    if member not in mapped.split()
}
"""All others, with their defaults. A target that does not list one among its `settings` reports it."""


def load_profiles(path: str | PathLike[str]) -> list[Profile]:
    """Read a file that follows the `profiles` schema, for the argument `profiles`. A fault raises `ProtocolError`."""
    return [_check(profile) for profile in _read(path)]


def _read(path: str | PathLike[str]) -> list[Profile]:
    with open(path, "rb") as file:
        profiles, findings = _PROFILES.decode(file.read())
    for index, profile in enumerate(profiles):
        if unknown := findings and findings.unknown(profile):
            raise ProtocolError(f"a profile has no field {quote(min(unknown))}", f"/{index}")
    return list(profiles)


@cache
def _packaged(name: str) -> list[Profile]:
    return _read(join(dirname(__file__), name))


def _built_in(model: str) -> list[Profile]:
    """Those that can match. The hosts' come first, so that a vendor's can override them."""
    return [profile for name in ("hosts.json", *profile_files(model)) for profile in _packaged(name)]


def key_of(profiles: Sequence[Profile | Json]) -> bytes:
    """The caller's profiles in a form that a cache can hold."""
    return encode(profiles)


@lru_cache(maxsize=1024)
def target_for(format_name: str, model: str | None, profiles: bytes = b"") -> Target:
    format = FORMATS[format_name]
    try:
        own = [*map(_check, msgspec.json.decode(profiles, type=list[Profile]))] if profiles else []
        rules = _rules_for(format, (model or "")[:_LONGEST_ID].lower(), own)
        is_call_id, is_tool_name, is_user_id = (
            re.compile(pattern, re.DOTALL).fullmatch for pattern in (rules.call_id, rules.tool_name, rules.user_id)
        )
    except (msgspec.ValidationError, re.error) as error:
        raise ProtocolError(f"bad model profile: {error}") from None
    lacks = tuple(name for name in SETTINGS if name not in rules.settings or name in rules.without_settings)
    return Target(format, rules, is_call_id, is_tool_name, is_user_id, _given(lacks))


@cache
def _given(names: tuple[str, ...]) -> Callable[[Any], Json]:
    entries = [
        (name, f"s.{name.partition('.')[0]} is not None and s.{name} != {SETTINGS[name]!r}", f"s.{name}")
        for name in names
    ]
    return collector(entries)


def issuer_of(format_name: str, model: str | None, profiles: bytes = b"") -> str:
    return target_for(format_name, model, profiles).rules.vendor or format_name


def _rules_for(format: Format, model: str, own: Sequence[Profile]) -> Rules:
    names = {format.name, *format.profiles_as}

    def matching(profiles: Sequence[Profile], id: str) -> list[Profile]:
        version = _version(id)
        open_to = (p for p in profiles if p.formats is None or not names.isdisjoint(p.formats))
        return [p for p in open_to if version >= (p.since or 0) and re.search(p.match, id)]

    mine, model = matching(own, model), usual_spelling(model)
    known = matching(_built_in(model), model)
    if aliases := [profile.like.lower() for profile in (*known, *mine) if profile.like]:
        known, mine = matching(_built_in(aliases[-1]), aliases[-1]), [*matching(own, aliases[-1]), *mine]
    rules: Json = asdict(format.rules) | {"vendor": vendor_behind(format, aliases[-1] if aliases else model)}
    limits: Json = {}
    for profile in (*known, *mine):
        refused = {*rules["refused_spellings"], *profile.rules.get("refused_spellings", ())}
        rules |= {**profile.rules, "refused_spellings": refused}
        if profile in mine:  # the caller's rules have the last word
            limits = {name: limit for name, limit in limits.items() if name not in profile.rules}
        limits |= profile.limits
    return msgspec.convert(narrowed(rules, limits) if format.http else rules, Rules)


def _check(profile: Profile) -> Profile:
    try:
        msgspec.convert(profile.rules, Rules)
        msgspec.convert(profile.limits, Rules)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"bad profile for {quote(profile.match)}: {error}") from None
    return profile


def _version(model: str) -> float:
    """4.5 for `us.anthropic.claude-sonnet-4-5-20250929-v1:0`. An id without a version is the newest."""
    name = re.sub(r"\d{4}(-\d\d-\d\d|\d*)|-v\d+(:\d+)?$|-\d+[bk]\b", "", model.rpartition("/")[2])
    found = re.search(r"(1\d(?!\d)|\d)(?:[.p](\d+)|-(\d\d?)(?!\d))?", name)
    return float(f"{found[1]}.{min(int((found[2] or found[3] or '0')[:2]), 9)}") if found else float("inf")
