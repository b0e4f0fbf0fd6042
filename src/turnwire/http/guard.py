"""Who may use the backend's key."""

import hmac
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import parse_qsl

from ..errors import TurnwireError
from ..model.media import from_base64

_PAGE_HEADERS = ("origin", "sec-fetch-site")  # browsers set them, and no script can take them off
_USUAL_KEY_HEADERS = ("authorization", "api-key")


class Guard:
    def __init__(self, key: str, key_headers: Collection[str]) -> None:
        self._key = key.encode()
        self._headers = {*key_headers, *_USUAL_KEY_HEADERS}

    def refusal(self, headers: Mapping[str, str], query: str) -> tuple[int, str] | None:
        if not headers.keys().isdisjoint(_PAGE_HEADERS):
            return 403, "requests from web pages are refused"
        if not any(hmac.compare_digest(offered, self._key) for offered in self._offered(headers, query)):
            return 401, "the gateway's key is missing or wrong: send TURNWIRE_KEY as the API key"
        return None

    def _offered(self, headers: Mapping[str, str], query: str) -> Iterator[bytes]:
        for name in self._headers & headers.keys():
            scheme, _, key = headers[name].strip().rpartition(" ")
            if scheme.lower() == "basic":  # from a URL's password, for a client that takes nothing but a URL
                yield (from_base64(key) or b"").partition(b":")[2]
            else:
                yield key.encode(errors="replace")
        yield from (value.encode(errors="replace") for name, value in parse_qsl(query) if name == "key")


def checked_key(key: str, what: str) -> str:
    """Without the line break that a key read from a file ends in. The message must not quote it."""
    key = key.strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise TurnwireError(f"{what} must be printable ASCII, without spaces")
    return key
