"""Unmapped means carried: find the wire fields that a format's mapping does not consume."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, partial
from types import ModuleType
from typing import Any, get_args

from msgspec import StructMeta, to_builtins

from ..codec.lenient import Findings, Original, Unknown
from ..codec.values import Json, is_empty, pointer
from ..model.neutral import Severity
from .hints import ITEMS, escaped, field_name, is_hint
from .tables import collector, is_given, wire_names

Extractors = Mapping[type, Callable[[Any], Json] | None]

_NOTHING: tuple[object, ...] = (None, "", [], {})
_NESTED = "s.{0} and (take := extractors.get(type(s.{0}))) and (inner := take(s.{0}))"


class FieldCoverage:
    """What a format consumes, and how much the rest matters.

    `mapped` lists the attributes that the mapping reads, for each struct. One marked `+` holds a struct with no
    neutral object of its own, or a list of such, whose unmapped fields nest under its key. Each struct that a consumed
    field can hold must be listed too, or be among `whole`: those that the mapping keeps as they came. A block of a
    tagged union that is not listed is an opaque part. A table that breaks these rules raises `ValueError`.

    The other arguments hold JSON keys:

    - `quiet`: bookkeeping, which is carried and never reported.
    - `echoed`: the same, for the request's settings where a reply repeats them.
    - `defaults`: not a loss at these values, and a loss at any other, even an empty one.
    - `info`, `content`: the severity of a key or a block type, where it is not the usual one. A type may end in `-*`.
    - `server_state`: history that only the vendor can read.
    - `kind_key`: what names a block's type.
    """

    def __init__(
        self,
        types: ModuleType,
        mapped: Mapping[Any, str],
        *,
        whole: Collection[Any] = (),
        quiet: str = "",
        echoed: str = "",
        defaults: Mapping[str, tuple[Any, ...]] | None = None,
        info: str = "",
        content: str = "",
        server_state: str = "",
        kind_key: str = "type",
    ) -> None:
        self.kind_key = kind_key
        self._structs = [*(cls for cls in vars(types).values() if isinstance(cls, StructMeta)), Unknown]
        self._mapped = {cls: set(names.replace("+", "").split()) for cls, names in mapped.items()}
        self._held = {cls: _held_by(cls, names, types) for cls, names in self._mapped.items()}
        _check_listed(self._held, whole)
        self._inline = {
            cls: {name[1:]: wire_names(cls)[name[1:]] for name in names.split() if name[0] == "+"}
            for cls, names in mapped.items()
        }
        self.nests = {key for inline in self._inline.values() for key in inline.values()}
        self._known = {key for cls in mapped for key in wire_names(cls).values()}
        self._quiet = set(quiet.split())
        self._echoed = set(echoed.split())
        self._defaults = defaults or {}
        self.severities: dict[str, Severity] = dict.fromkeys(info.split(), "info")
        self.severities |= dict.fromkeys(content.split(), "content")
        self.server_state = server_state.split()
        self.stands_for_messages = [*self.server_state, *content.split()]

    @cached_property
    def everything(self) -> Extractors:
        """For each struct, the function that takes its unmapped fields."""
        return self._compile(everything=True)

    @cached_property
    def reportable(self) -> Extractors:
        """The same for a body on its way to another format, where only what may be a loss is worth taking."""
        return self._compile(everything=False)

    def _compile(self, *, everything: bool) -> Extractors:
        extractors: dict[type, Callable[[Any], Json] | None] = dict.fromkeys(self._structs)
        extractors[list] = partial(_of_items, extractors)
        for cls, mapped in self._mapped.items():
            entries = []
            for name, key in wire_names(cls).items():
                if name in self._inline[cls]:
                    if any(map(self._has_unmapped, self._held[cls][name])):
                        entries.append((key, _NESTED.format(name), "inner"))
                elif name not in mapped and (
                    condition := is_given(name) if everything else self._matters(cls, name, key)
                ):
                    entries.append((key, condition, f"plain(s.{name})"))
            if entries:
                extractors[cls] = collector(entries, extractors=extractors, plain=to_builtins, defaults=self._defaults)
        return extractors

    def defines(self, key: str) -> bool:
        return key in self._known

    def block_severity(self, kind: str) -> Severity | None:
        return self.severities.get(kind) or self.severities.get(kind.partition("-")[0] + "-*")

    def is_quiet(self, key: str, is_reply: bool) -> bool:
        return key in self._quiet or (is_reply and key in self._echoed)

    def _has_unmapped(self, cls: Any) -> bool:
        inner = (held for name in self._inline.get(cls, ()) for held in self._held[cls][name] if held is not cls)
        return cls in self._mapped and (len(self._mapped[cls]) < len(cls.__struct_fields__) or any(inner))

    def _matters(self, cls: type, name: str, key: str) -> str | None:
        """The condition that a field may be a loss. A request's defaults stay, since another format may share them."""
        if self.is_quiet(key, cls.__name__ == "Response"):
            return None
        if key not in self._defaults:
            return f"s.{name}"
        return is_given(name) + ("" if cls.__name__ == "Request" else f" and s.{name} not in defaults[{key!r}]")

    def with_findings(self, extractors: Extractors, findings: Findings) -> Extractors:
        """Extractors that add what the lenient decode set aside."""
        if not findings.originals:
            return extractors
        extended, take = dict(extractors), partial(self._take_with_unknown, extractors, findings.originals)
        for original in findings.originals.values():
            extended[type(original.struct)] = take
        return extended

    def _take_with_unknown(self, extractors: Extractors, originals: Mapping[int, Original], struct: Any) -> Json:
        cls = type(struct)
        found = extractor(struct) if (extractor := extractors.get(cls)) else {}
        if original := originals.get(id(struct)):
            for key in found:
                if key in original.value and key not in self.nests:
                    found[key] = original.value[key]  # with whatever is unknown inside it
            for name, key in self._inline.get(cls, {}).items():
                if id(held := getattr(struct, name)) in originals:
                    more = self._take_with_unknown(extractors, originals, held)
                elif type(held) is list:
                    more = _by_position([self._take_with_unknown(extractors, originals, item) for item in held])
                else:
                    continue
                if more:
                    found[key] = more
            if original.unknown:
                found |= escaped(original.unknown)
        return found

    def losses(
        self, options: Mapping[str, Any], usual: Severity, is_reply: bool = False, at: str = ""
    ) -> list[tuple[str, Severity]]:
        """The pointer and severity of each carried field that another format would miss."""
        lost: list[tuple[str, Severity]] = []
        for key, value in options.items():
            if key not in self._known:
                if key == ITEMS and type(value) is dict:
                    for index, inner in value.items():
                        lost += self.losses(inner, usual, False, at + pointer([index])) if type(inner) is dict else ()
                elif not is_hint(key) and value not in _NOTHING:  # nothing says that false or zero is its default
                    path = f"{at}/{key}" if str(key).isidentifier() else at + pointer([field_name(key)])
                    lost.append((path, self.severities.get(key, usual) if usual == "content" else usual))
            elif key in self._quiet or (is_reply and key in self._echoed):
                pass
            elif key in self._defaults:
                if value is not None and value not in self._defaults[key]:
                    lost.append((f"{at}/{key}", self.severities.get(key, usual)))
            elif key in self.nests and type(value) is dict:
                lost += self.losses(value, self.severities.get(key, usual), False, f"{at}/{key}")
            elif value and not (type(value) is dict and is_empty(value)):
                lost.append((f"{at}/{key}", self.severities.get(key, usual)))
        return lost


def _of_items(extractors: Extractors, items: list[Any]) -> Json:
    return _by_position([take(item) if (take := extractors.get(type(item))) else {} for item in items])


def _by_position(found: list[Json]) -> Json:
    return {ITEMS: {str(index): fields for index, fields in enumerate(found) if fields}} if any(found) else {}


def _held_by(cls: Any, names: Collection[str], types: ModuleType) -> dict[str, list[Any]]:
    """The structs that each of these fields can hold, from the text of its annotation, which is quick to read."""
    if typos := set(names).difference(cls.__struct_fields__):
        raise ValueError(f"{cls.__name__} has no field {min(typos)!r}")
    annotations = {
        name: str(text) for base in cls.__mro__[::-1] for name, text in getattr(base, "__annotations__", {}).items()
    }
    return {name: _structs_in(annotations[name], types) for name in names}


def _structs_in(annotation: str, types: ModuleType) -> list[Any]:
    named = filter(None, map(vars(types).get, re.findall(r"\w+", annotation)))
    return [member for one in named for member in get_args(one) or [one] if isinstance(member, StructMeta)]


def _check_listed(held: Mapping[Any, Mapping[str, list[Any]]], whole: Collection[Any]) -> None:
    missing = {
        f"{inner.__name__} (in {cls.__name__}.{name})"
        for cls, fields in held.items()
        for name, structs in fields.items()
        for inner in structs
        if inner not in held and inner not in whole and not (len(structs) > 1 and inner.__struct_config__.tag)
    }
    if missing:
        raise ValueError(f"list these structs, or declare them `whole`: {', '.join(sorted(missing))}")
