"""Nothing that one writer stored is erased by another."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from turnwire import ConflictError, Conversation, Message, ProtocolError, Text

from .histories import chat
from .test_storage import log, path, posix  # noqa: F401

# ruff: noqa: F811
LATE = Message.assistant("Late.")
EDITS = [
    lambda loaded: loaded.summarise(lambda old: "Tides.").conversation,
    lambda loaded: replace(loaded, metadata={"title": "Tides"}),
    lambda loaded: Conversation(loaded.messages[5:]),
]


def stored(path):
    Conversation(chat(2, output=10)).save(path)
    return Conversation.load(path)


@pytest.mark.parametrize("edit", EDITS)
def test_turns_appended_since_loading_stay_through_every_save(log, edit):
    edited = edit(stored(log))
    Conversation.append(log, LATE)
    for _ in range(2):
        edited.save(log)
        assert Conversation.load(log) == edited.extended(LATE)


def test_an_appended_turn_stays_though_it_repeats_an_earlier_one(log):
    again = Message("user", [Text("Go on.")])
    (conversation := Conversation([again])).save(log)
    Conversation.append(log, again)
    conversation.save(log)
    assert Conversation.load(log).messages == [again, again]


def test_a_turn_that_was_appended_and_is_held_too_is_saved_once(log):
    conversation = stored(log).extended(LATE)
    Conversation.append(log, LATE)
    conversation.save(log)
    assert Conversation.load(log) == conversation


@pytest.mark.parametrize("change", [lambda loaded: loaded.extended(LATE), *EDITS[:2]])
def test_of_two_writers_that_diverge_the_second_is_refused(path, change):
    ours = stored(path).extended(Message.assistant("Ours."))
    (theirs := change(Conversation.load(path))).save(path)
    with pytest.raises(ConflictError, match="load it again"):
        ours.save(path)
    assert Conversation.load(path) == theirs
    ours.save(path, overwrite=True)
    assert Conversation.load(path) == ours


def in_a_thread(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


@pytest.mark.parametrize("base", [chat(2, output=10), []])
@pytest.mark.parametrize("run", [lambda work: work(), in_a_thread])
def test_a_rebuilt_conversation_does_not_erase_another_threads_save(path, base, run):
    Conversation(base).save(path)
    ours = replace(Conversation.load(path), messages=[*base, Message.user("Ours.")])
    in_a_thread(lambda: Conversation.load(path).extended(LATE).save(path))
    with pytest.raises(ConflictError):
        run(lambda: ours.save(path))
    assert Conversation.load(path).messages == [*base, LATE]
    run(lambda: Conversation(base).save(path))
    assert Conversation.load(path).messages == base


def test_a_turn_of_ours_is_not_put_among_appended_ones(log):
    ours = stored(log).extended(Message.assistant("Ours."))
    Conversation.append(log, LATE)
    with pytest.raises(ConflictError):
        ours.save(log)


def test_one_writer_may_rewind_grow_from_one_base_and_start_again(path):
    base, more = stored(path), [LATE, Message.user("More.")]
    for conversation in (base.extended(more[:1]), base.extended(more), Conversation(base.messages[:3]), Conversation()):
        conversation.save(path)
        assert Conversation.load(path) == conversation


def test_another_conversation_replaces_a_log_that_has_grown(log):
    other = Conversation([stored(log).messages[0], Message.user("Something else.")])
    Conversation.append(log, LATE)
    other.save(log)
    assert Conversation.load(log) == other


@pytest.mark.parametrize("line", [b'{"name":"caf\xe9"}\n', b'{"name":"caf\xe9"}', b'{"name":\r\n\r\n', b'{"name":NaN}'])
def test_a_finished_line_that_is_wrong_is_named_and_never_removed(log, line):
    loaded = stored(log)
    log.write_bytes(log.read_bytes() + line)
    with pytest.raises(ProtocolError, match="line 12 of the log"):
        Conversation.load(log)
    with pytest.raises(ConflictError):
        loaded.save(log)
    Conversation.append(log, LATE)
    assert line in log.read_bytes() and b"Late." in log.read_bytes()


WRITER = """
import sys
from turnwire import ConflictError, Conversation, Message
path, name = sys.argv[1:]
for number in range(40):
    turn = Message.user(f"{name} {number}")
    while name != "append":
        try:
            Conversation.load(path).extended(turn).save(path)
            break
        except ConflictError:
            pass
    else:
        Conversation.append(path, turn)
"""


@posix
def test_processes_that_save_and_append_at_once_lose_nothing(path):
    Conversation().save(path)
    names = ["first", "second", "append" if path.suffix == ".jsonl" else "third"]
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, name]) for name in names]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    texts = [message.content for message in Conversation.load(path).messages]
    assert sorted(texts) == sorted(f"{name} {number}" for name in names for number in range(40))
