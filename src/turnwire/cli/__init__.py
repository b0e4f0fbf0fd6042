"""The command line."""

import errno
import signal
import sys
from typing import Any

import click

from ..errors import TurnwireError
from .convert import convert
from .schema import schema
from .show import show
from .terminal import FAILED, say
from .validate import validate


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Every failure ends as one line, and only after unfinished files have been removed."""
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            say("interrupted")
            ctx.exit(128 + signal.SIGINT)
        except TurnwireError as error:
            say(f"error: {error}")
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly
            say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        finally:
            signal.signal(signal.SIGTERM, previous)
        ctx.exit(FAILED)


@click.group(
    cls=_Commands, commands=[convert, validate, show, schema], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="turnwire")
def main() -> None:
    """Translate, check and read LLM requests, replies, streams and data sets."""
