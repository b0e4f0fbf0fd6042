"""What a client asks for, and in which format, by the paths that the formats declare."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from ..mapping.format import Format, Http
from ..mapping.registry import FORMATS, format_names

Purpose = Literal["reply", "stream", "count", "describe"]


class Route(Struct, frozen=True):
    format: Format
    http: Http
    purpose: Purpose
    path: str
    """As it was declared."""
    pattern: re.Pattern[str]
    """For a path, a space and a method."""
    own_headers: frozenset[str]
    """Those that its clients send."""


class Routes:
    """Any prefix may stand before a path, since clients differ on what a base URL holds."""

    def __init__(self) -> None:
        formats = sorted(map(FORMATS.__getitem__, format_names()), key=lambda format: format.family != format.name)
        routes: dict[tuple[str, str], Route] = {}
        for format in formats:
            for route in _routes_of(format):
                routes.setdefault((format.family, route.path), route)  # a dialect's clients pass for its parent's
        self._routes = list(routes.values())
        self.key_headers = {route.http.key_header for route in self._routes}

    def find(self, method: str, path: str, headers: Mapping[str, str]) -> list[Route]:
        """The best first: of formats that share a path, that whose headers came, or whose version precedes it."""
        path = path.rstrip("/").replace("%3A", ":").replace("%3a", ":")
        found = [(route, match) for route in self._routes if (match := route.pattern.search(f"{path} {method}"))]

        def fitness(candidate: tuple[Route, re.Match[str]]) -> tuple[object, ...]:
            route, match = candidate
            is_versioned = bool(route.http.version) and path.endswith(route.http.version, 0, match.start())
            sent, unsent = _likeness(route, headers)
            return route.purpose != "describe", len(route.path), sent, is_versioned, unsent

        return [route for route, _ in sorted(found, key=fitness, reverse=True)]

    def likeliest(self, headers: Mapping[str, str]) -> Format:
        """For the error about a path that tells no format."""
        return max(self._routes, key=lambda route: _likeness(route, headers)).format


def _likeness(route: Route, headers: Mapping[str, str]) -> tuple[int, int]:
    sent = len(route.own_headers & headers.keys())
    return sent, sent - len(route.own_headers)


def _routes_of(format: Format) -> Iterator[Route]:
    if (http := format.http) is None:
        return
    paths: list[tuple[Purpose, str | None]] = [("reply", http.path), ("stream", http.stream_path)]
    paths.append(("count", http.counter.path if http.counter else None))
    paths += [("describe", path) for path in http.descriptions]
    own = frozenset({http.key_header, *(http.headers({}) if http.headers else ())} - {"authorization"})
    for purpose, path in paths:
        if path:
            # A POST to a model's own path is some other method of that model.
            methods = "POST" if purpose != "describe" else "GET|HEAD" if "{model}" in path else "GET|HEAD|POST"
            pattern = ".+".join(map(re.escape, path.partition("?")[0].split("{model}")))
            yield Route(format, http, purpose, path, re.compile(f"{pattern} ({methods})$"), own)
