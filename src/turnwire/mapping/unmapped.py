"""Unmapped means carried: find the wire fields that a format's mapping does not consume."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from types import ModuleType
from typing import Any

from msgspec import StructMeta, to_builtins

from ..neutral import Severity
from ..values import Json, is_empty, pointer
from ..wire.lenient import Findings, Original, Unknown
from .hints import escaped, field_name, is_hint
from .tables import collector, is_given, wire_names

Takers = Mapping[type, Callable[[Any], Json] | None]

_NOTHING: tuple[object, ...] = (None, "", [], {})


class Unmapped:
    """What a format consumes, and how much the rest matters.

    `mapped` lists the attributes that the mapping reads, for each struct. One marked `+` holds a struct with no
    neutral object of its own, whose unmapped fields nest under its key. The other arguments hold JSON keys:

    - `quiet`: bookkeeping, which is carried and never reported.
    - `echoed`: the same, for the request's settings where a reply repeats them.
    - `defaults`: not a loss at these values, and a loss at any other, even an empty one.
    - `info`, `content`: the severity of a key or a block type, where it is not the usual one.
    - `server_state`: history that only the vendor can read.
    """

    def __init__(
        self,
        types: ModuleType,
        mapped: Mapping[Any, str],
        *,
        quiet: str = "",
        echoed: str = "",
        defaults: Mapping[str, tuple[Any, ...]] | None = None,
        info: str = "",
        content: str = "",
        server_state: str = "",
    ) -> None:
        self._structs = [*(cls for cls in vars(types).values() if isinstance(cls, StructMeta)), Unknown]
        self._mapped = {cls: set(names.replace("+", "").split()) for cls, names in mapped.items()}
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
    def everything(self) -> Takers:
        """For each struct, the function that takes its unmapped fields."""
        return self._compile(everything=True)

    @cached_property
    def reportable(self) -> Takers:
        """The same for a body on its way to another format, where only what may be a loss is worth taking."""
        return self._compile(everything=False)

    def _compile(self, *, everything: bool) -> Takers:
        takers: dict[type, Callable[[Any], Json] | None] = dict.fromkeys(self._structs)
        for cls, mapped in self._mapped.items():
            entries = []
            for name, key in wire_names(cls).items():
                if name in self._inline[cls]:
                    nested = f"s.{name} and (take := takers.get(type(s.{name}))) and (inner := take(s.{name}))"
                    entries.append((key, nested, "inner"))
                elif name not in mapped and (
                    condition := is_given(name) if everything else self._matters(cls, name, key)
                ):
                    entries.append((key, condition, f"plain(s.{name})"))
            takers[cls] = (
                collector(entries, takers=takers, plain=to_builtins, defaults=self._defaults) if entries else None
            )
        return takers

    def _matters(self, cls: type, name: str, key: str) -> str | None:
        """The condition that a field may be a loss. A request's defaults stay, since another format may share them."""
        if key in self._quiet or (key in self._echoed and cls.__name__ == "Response"):
            return None
        if key not in self._defaults:
            return f"s.{name}"
        return is_given(name) + ("" if cls.__name__ == "Request" else f" and s.{name} not in defaults[{key!r}]")

    def with_findings(self, takers: Takers, findings: Findings) -> Takers:
        """Takers that add what the lenient decode set aside."""
        extended, take = dict(takers), partial(self._take_with_aside, takers, findings.originals)
        for original in findings.originals.values():
            extended[type(original.struct)] = take
        return extended

    def _take_with_aside(self, takers: Takers, originals: Mapping[int, Original], struct: Any) -> Json:
        cls = type(struct)
        found = taker(struct) if (taker := takers.get(cls)) else {}
        if (original := originals.get(id(struct))) and cls in self._mapped:
            for key in found:
                if key in original.value and key not in self.nests:
                    found[key] = original.value[key]  # with whatever is unknown inside it
            for name, key in self._inline[cls].items():
                if id(inner := getattr(struct, name)) in originals and (
                    more := self._take_with_aside(takers, originals, inner)
                ):
                    found[key] = more
            if original.aside:
                found |= escaped(original.aside)
        return found

    def losses(
        self, options: Mapping[str, Any], usual: Severity, is_reply: bool = False, at: str = ""
    ) -> list[tuple[str, Severity]]:
        """The pointer and severity of each carried field that another format would miss."""
        lost = []
        for key, value in options.items():
            if key not in self._known:
                # Nothing says that false or zero is this field's default.
                if not is_hint(key) and value not in _NOTHING:
                    lost.append((f"{at}/{key}" if str(key).isidentifier() else at + pointer([field_name(key)]), usual))
            elif key in self._quiet or (is_reply and key in self._echoed):
                pass
            elif key in self._defaults:
                if value is not None and value not in self._defaults[key]:
                    lost.append((f"{at}/{key}", self.severities.get(key, usual)))
            elif key in self.nests and type(value) is dict:
                lost += self.losses(value, self.severities.get(key, usual), False, f"{at}/{key}")
            elif value and not is_empty(value):
                lost.append((f"{at}/{key}", self.severities.get(key, usual)))
        return lost
