"""A whole reply as neutral events."""

from ..fit.carried import report_carried
from ..fit.reply import STOP
from ..formats.turnwire.stream import Reader
from ..mapping.writing import Writing
from ..neutral import Event, Response, Text


def neutral_events(response: Response, writing: Writing) -> list[Event]:
    message, choice = response.message, response.choices[0]
    for other in response.choices[1:]:
        writing.report(other, "choice_dropped", "content", "a stream is translated for its first choice")
    for holder in (response, choice, message):
        if holder.provider_options:
            report_carried(holder, writing)
    reader = Reader(writing.reading, writing)
    reader.counts, reader.finish = response.usage, choice.finish or STOP
    reader.start(response.id, response.model, response.created)
    for part in message.parts:
        reader.whole(writing.changed(part, phase=part.phase or message.phase) if type(part) is Text else part)
    reader.end()
    return reader.events
