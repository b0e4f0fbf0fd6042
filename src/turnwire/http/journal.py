"""The log. It holds no content, and what a client chose is escaped and cut short."""

import logging
import re
from collections.abc import Iterable

from ..model.neutral import Loss

log = logging.getLogger("turnwire.http")
MAX_KINDS = 200
_INDEX = re.compile(r"/\d+")


class Journal:
    def __init__(self, *secrets: str) -> None:
        self._secrets = [secret for secret in secrets if secret]
        self._kinds: set[tuple[str, str, str]] = set()

    def request(self, what: str, status: int | None, outcome: str, seconds: float) -> None:
        log.info("%s: %s%s in %.2f s", what, status or "no reply", outcome and f" ({outcome})", seconds)

    def losses(self, losses: Iterable[Loss], where: str) -> None:
        """Each kind that matters, once."""
        for loss in losses:
            if loss.severity == "info" or len(self._kinds) >= MAX_KINDS:
                continue
            kind = where, loss.code, _INDEX.sub("/*", loss.path[:200])
            if kind not in self._kinds:
                self._kinds.add(kind)
                log.warning("loss in %s: %s (%s) at %s", where, loss.code, loss.severity, self.quoted(loss.path))

    def quoted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]")
        return ascii(text[:100])
