"""What a person reads. Text from the input must not be able to drive their terminal."""

import re

import click

FAILED = 1
PARTLY_FAILED = 3

# C0 apart from tab and line feed, DEL, C1, the line separators, the bidirectional controls and lone surrogates.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Control characters as JSON spells them, so that JSON text keeps its value."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def one_line(text: str) -> str:
    return harmless(text).replace("\n", "\\n")


def say(text: str) -> None:
    click.echo(one_line(text), err=True)
