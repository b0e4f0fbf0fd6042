"""The format author's kit. docs/extending.md builds a format with it."""

from ..codec.decoding import Codec
from ..model.neutral import Rules
from .batch import Batch
from .coverage import FieldCoverage
from .failures import failure
from .format import BodyMapping, Counter, Errors, Format, Http
from .reading import Reading
from .replies import Endings
from .signs import Shape, Signs, foreign_to
from .stored import messages_format
from .stream import StreamReader
from .stream_writer import StreamWriter
from .tables import Settings, given, invert, optional
from .writing import Writing

__all__ = [
    "Batch",
    "BodyMapping",
    "Codec",
    "Counter",
    "Endings",
    "Errors",
    "FieldCoverage",
    "Format",
    "Http",
    "Reading",
    "Rules",
    "Settings",
    "Shape",
    "Signs",
    "StreamReader",
    "StreamWriter",
    "Writing",
    "failure",
    "foreign_to",
    "given",
    "invert",
    "messages_format",
    "optional",
]
