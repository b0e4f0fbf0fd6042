"""The command line."""

import errno
import io
import os
import signal
import sys
from typing import Any

import click

from ..datasets.schemas import UnknownSchema
from ..errors import TurnwireError
from .convert import convert
from .schema import schema
from .serve import serve
from .show import show
from .terminal import FAILED, harmless, say
from .validate import validate


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Every failure ends as one line, and only after unfinished files have been removed."""
        _prepare_streams()
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            say("interrupted")
            ctx.exit(128 + signal.SIGINT)
        except click.UsageError as error:
            raise click.UsageError(harmless(error.format_message()), error.ctx) from None  # it may quote a file's name
        except UnknownSchema as error:
            raise click.UsageError(harmless(str(error))) from None
        except TurnwireError as error:
            say(f"error: {error}")
        except MemoryError:
            say("error: out of memory")
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly
            say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
            _abandon_stuck_output()
        finally:
            signal.signal(signal.SIGTERM, previous)
        ctx.exit(FAILED)


def _prepare_streams() -> None:
    """A standard stream may be closed, or have an encoding that lacks some of the user's characters."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _abandon_stuck_output() -> None:
    """Python would try to write it again on exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout = io.StringIO()


@click.group(
    cls=_Commands,
    commands=[convert, validate, show, schema, serve],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="turnwire")
def main() -> None:
    """Translate, check and read LLM requests, replies, streams and data sets."""
