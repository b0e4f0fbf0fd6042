"""Unmapped means carried: find the wire fields that a format's mapping does not consume."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

from msgspec import StructMeta, to_builtins

from ..neutral import Severity
from ..values import Json, is_empty, pointer
from ..wire.lenient import Findings, Unknown
from .tables import collector, is_given, wire_names

Takers = Mapping[type, Callable[[Any], Json] | None]


class Unmapped:
    """What a format consumes, and how much the rest matters.

    `mapped` lists the attributes that the mapping reads, for each struct. One marked `+` holds a struct with no
    neutral object of its own, whose unmapped fields nest under its key. The other arguments hold JSON keys:

    - `quiet`: bookkeeping, which is carried and never reported.
    - `echoed`: the same, for the request's settings where a reply repeats them.
    - `defaults`: not a loss at these values, and a loss at any other, even an empty one.
    - `info`, `content`: the severity, where it is not the usual one.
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
        self.echoed = set(echoed.split())
        self._reply = getattr(types, "Response", None)
        self._defaults = defaults or {}
        self._severities: dict[str, Severity] = dict.fromkeys(info.split(), "info")
        self._severities |= dict.fromkeys(content.split(), "content")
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
            nested = "(v := s.{}) and (take := takers.get(type(v))) and (v := take(v))"
            entries = [(key, nested.format(name), "v") for name, key in self._inline[cls].items()]
            quiet = self._quiet | self.echoed if cls is self._reply else self._quiet
            for name, key in wire_names(cls).items():
                if name not in mapped and (everything or key not in quiet):
                    condition = is_given(name) if everything or key in self._defaults else f"(v := s.{name})"
                    entries.append((key, condition, "plain(v)"))
            takers[cls] = collector(entries, takers=takers, plain=to_builtins) if entries else None
        return takers

    def with_findings(self, takers: Takers, findings: Findings) -> Takers:
        """Takers that add what the lenient decode set aside."""

        def take(struct: Any) -> Json:
            cls = type(struct)
            found = taker(struct) if (taker := takers.get(cls)) else {}
            if cls in self._mapped and (original := findings.originals.get(id(struct))):
                for name, key in wire_names(cls).items():
                    if name in self._inline[cls]:
                        found |= {key: inner} if (inner := take(getattr(struct, name))) else {}
                    elif key in found:
                        found[key] = original.value.get(key, found[key])
                found |= original.aside
            return found

        return dict.fromkeys(takers, take)

    def losses(self, options: Mapping[str, Any], usual: Severity, at: str = "") -> Iterator[tuple[str, Severity]]:
        """The pointer and severity of each carried field that another format would miss."""
        for key, value in options.items():
            if key in self._defaults:
                lost = value is not None and value not in self._defaults[key]
            elif key in self.nests and type(value) is dict:
                yield from self.losses(value, self._severities.get(key, usual), f"{at}/{key}")
                continue
            elif key in self._known:
                lost = key not in self._quiet and not is_empty(value)
            else:  # nothing says that false or zero is this field's default
                lost = key[:1] != "$" and value not in (None, "", [], {})
            if lost:
                yield f"{at}/{key}" if key in self._known else at + pointer([key]), self._severities.get(key, usual)
