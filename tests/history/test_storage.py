import json
import os
import signal
import stat
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from turnwire import LossWarning, Message, ProtocolError, TurnwireError
from turnwire.history import Conversation

from ..support import validator
from .histories import chat, turn

# Files that version 1 wrote. Every later release must open them, so they are never edited.
SAMPLE = Path(__file__).with_name("version-1.json")
SAMPLE_LOG = SAMPLE.with_suffix(".jsonl")
KILLER = Path(__file__).with_name("killed_saves.py")

pytestmark = pytest.mark.filterwarnings("error")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, locks and signals")


@pytest.fixture(params=["chat.json", "chat.jsonl"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture
def log(tmp_path):
    return tmp_path / "chat.jsonl"


def write_plain(path, document):
    lines = [document | {"messages": []}, *document["messages"]] if path.suffix == ".jsonl" else [document]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def read_plain(path):
    if path.suffix == ".json":
        return json.loads(path.read_bytes())
    header, *messages = map(json.loads, path.read_bytes().splitlines())
    return header | {"messages": messages}


def test_the_version_1_samples_open_and_are_saved_as_they_were(path):
    conversation = Conversation.load(SAMPLE)
    assert conversation == Conversation.load(SAMPLE_LOG)
    assert conversation.messages[5].tool_calls[0].arguments == {"port": "Brest"}
    assert conversation.prepare().messages[1].content == "The user sails from Brest."
    conversation.save(path)
    assert read_plain(path) == read_plain(SAMPLE)
    validator("conversation").validate(read_plain(path))


@pytest.mark.parametrize("messages", [[], chat(2, thinking=True), [Message.user('turnwire\n\r\u2028"turnwire" 🌊')]])
def test_a_conversation_loads_as_it_was_saved(path, messages):
    Conversation(messages=messages).save(str(path))
    assert Conversation.load(str(path)) == Conversation(messages)
    assert read_plain(path)["version"] == 1


def test_the_compression_level_is_not_saved(path):
    message = Message.user("Hi")
    Conversation([replace(message, compression_level=2)]).save(path)
    assert Conversation.load(path).messages == [message]


@pytest.mark.parametrize("sample", [SAMPLE, SAMPLE_LOG])
def test_a_byte_order_mark_crlf_and_blank_lines_change_nothing(sample, tmp_path):
    edited = tmp_path / sample.name
    edited.write_bytes(b"\xef\xbb\xbf\r\n" + sample.read_bytes().replace(b"\n", b"\r\n \r\n"))
    assert Conversation.load(edited) == Conversation.load(sample)
    if sample is SAMPLE_LOG:
        Conversation.append(edited, added := turn(0))
        assert Conversation.load(edited) == Conversation.load(sample).extended(added)


def with_additions(value):
    """A new field on every object that the schema defines."""
    if type(value) is list:
        return list(map(with_additions, value))
    if type(value) is not dict:
        return value
    free = ("metadata", "options", "arguments", "value")
    return {key: item if key.endswith(free) else with_additions(item) for key, item in value.items()} | {"new": [0]}


def test_what_a_newer_minor_release_added_survives(path):
    document = with_additions(read_plain(SAMPLE))
    document["messages"][-1] |= {"phase": "aside", "parts": [{"type": "hologram", "depth": 3}]}
    write_plain(path, document)
    Conversation.load(path).save(path)
    assert read_plain(path) == document


def test_a_newer_version_is_refused(path):
    write_plain(path, {"version": 2, "messages": [{"parts": "anything"}]})
    with pytest.raises(ProtocolError, match=r"format version 2.*upgrade") as refusal:
        Conversation.load(path)
    assert refusal.value.path == "/version"


@pytest.mark.parametrize(
    ("document", "place"),
    [
        ({"messages": []}, ""),
        ({"version": "1", "messages": []}, "/version"),
        ({"version": 0, "messages": []}, "/version"),
        ({"version": 1, "metadata": 3, "messages": []}, "/metadata"),
        ({"version": 1, "messages": [{}, {"role": "robot"}]}, "/messages/1/role"),
        ({"version": 1, "messages": [{"parts": [{"type": "text", "text": 3}]}]}, "/messages/0/parts/0/text"),
        ({"version": 1, "messages": [3]}, "/messages/0"),
    ],
)
def test_a_wrong_file_is_a_located_error(path, document, place):
    write_plain(path, document)
    with pytest.raises(ProtocolError) as refusal:
        Conversation.load(path)
    assert refusal.value.path == place


@pytest.mark.parametrize("data", [b"notes", b"[]", b"\xff\xfe\xfd", b'{"version":1}', b"[" * 100_000], ids=range(5))
def test_another_kind_of_file_is_neither_read_nor_appended_to(path, data):
    path.write_bytes(data)
    with pytest.raises(ProtocolError):
        Conversation.load(path)
    with pytest.raises(TurnwireError):
        Conversation.append(path, Message.user("Hi"))
    assert path.read_bytes() == data


def holding_itself():
    value = {}
    value["self"] = value
    return value


@pytest.mark.parametrize(
    ("conversation", "place"),
    [
        (Conversation([Message(metadata={"score": float("nan")})]), "/messages/0/metadata/score"),
        (Conversation([], metadata={"a": [object()]}), "/metadata/a/0"),
        (Conversation([Message(metadata=holding_itself())]), "/messages/0"),
        (Conversation([], metadata={"cost": float("inf")}), "/metadata/cost"),
        (Conversation([Message.user(None)]), "/messages/0/parts/0/text"),
        (Conversation([Message(role="robot")]), "/messages/0/role"),
        (Conversation([{"role": "user", "content": "Hi"}]), "/messages/0"),
        (Conversation([], version=2), "/version"),
    ],
)
def test_what_could_not_be_loaded_again_is_not_saved(path, conversation, place):
    path.write_bytes(b"old")
    with pytest.raises(ProtocolError) as refusal:
        conversation.save(path)
    assert refusal.value.path == place
    assert path.read_bytes() == b"old"


def test_half_an_emoji_is_replaced_and_reported(path):
    with pytest.warns(LossWarning, match="/messages/0/parts/0/text"):
        Conversation([Message.user("Cut \ud83d")]).save(path)
    assert Conversation.load(path).messages[0].content == "Cut \ufffd"
    write_plain(path, {"version": 1, "messages": [{"name": "Cut \ud83d"}]})
    with pytest.warns(LossWarning, match="/messages/0/name"):
        assert Conversation.load(path).messages[0].name == "Cut \ufffd"


def test_metadata_that_will_load_as_another_type_is_reported(path):
    with pytest.warns(LossWarning, match="/messages/0/metadata"):
        Conversation([Message(metadata={"day": date(2027, 1, 2)})]).save(path)
    assert Conversation.load(path).messages[0].metadata == {"day": "2027-01-02"}


@posix
def test_a_new_file_is_private_and_an_old_one_keeps_its_permissions_and_links(path, tmp_path):
    Conversation().save(path)
    Conversation.append(new_log := tmp_path / "new.jsonl", turn(0))
    assert stat.S_IMODE(path.stat().st_mode) == stat.S_IMODE(new_log.stat().st_mode) == 0o600
    path.chmod(0o664)
    (link := path.with_stem("link")).symlink_to(path.name)
    Conversation(history := chat(1)).save(link)
    assert link.is_symlink() and Conversation.load(path).messages == history
    assert stat.S_IMODE(path.stat().st_mode) == 0o664


def test_a_failed_save_leaves_no_temporary_file(path):
    path.mkdir()
    with pytest.raises(TurnwireError, match="regular file"):
        Conversation().save(path)
    assert list(path.parent.iterdir()) == [path]


@posix
def test_a_process_killed_during_a_save_leaves_the_old_file_or_the_new_one(path):
    run = subprocess.run([sys.executable, KILLER, path], check=True, capture_output=True, text=True)
    assert set(run.stdout.splitlines()) == {f"{-signal.SIGKILL} old", f"{-signal.SIGKILL} new", "0 new"}


def test_appending_adds_one_line_and_rewrites_nothing(log):
    Conversation(history := chat(1), metadata={"title": "Tides"}).save(log)
    before, inode = log.read_bytes(), log.stat().st_ino
    Conversation.append(log, added := turn(1))
    Conversation.append(log, [])
    Conversation.append(log, last := Message.user("Thanks."))
    assert log.read_bytes().startswith(before) and log.stat().st_ino == inode
    assert log.read_bytes().count(b"\n") == before.count(b"\n") + 2
    assert Conversation.load(log) == Conversation([*history, *added, last], metadata={"title": "Tides"})


@pytest.mark.parametrize("earlier", [[], [Message.user("Hi")]])
def test_a_write_torn_at_any_byte_costs_only_its_own_turn(log, earlier, monkeypatch, recwarn):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # hundreds of them would be slow
    warnings.simplefilter("always")
    log.touch()
    if earlier:
        Conversation.append(log, earlier)
    start, torn, later = log.stat().st_size, [Message(name="潮🌊"), Message(name="b")], Message.user("Again")
    Conversation.append(log, torn)
    data = log.read_bytes()
    for end in range(start, len(data)):
        log.write_bytes(data[:end])
        recwarn.clear()
        survivors = earlier + torn if end == len(data) - 1 else earlier
        is_torn = end > 0 and b"\n" not in data[end - 1 : end + 1]
        assert Conversation.load(log).messages == survivors
        assert ["torn" in str(warning.message) for warning in recwarn] == [True] * is_torn
        Conversation.append(log, later)
        assert Conversation.load(log).messages == [*survivors, later]
        assert len(recwarn) == 2 * is_torn


def test_a_damaged_line_in_the_middle_is_an_error_that_names_it(log):
    Conversation(chat(1)).save(log)
    lines = log.read_bytes().splitlines()
    lines[3] = lines[3][:20]
    log.write_bytes(b"\n".join(lines))
    with pytest.raises(ProtocolError, match="line 4 of the log: malformed JSON") as refusal:
        Conversation.load(log)
    assert refusal.value.path == "/messages/2"


def test_a_log_of_a_newer_version_is_not_appended_to(log):
    log.write_bytes(data := b'{"version":2,"messages":[]}\n{"torn')
    with pytest.raises(ProtocolError, match="format version 2"):
        Conversation.append(log, Message.user("Hi"))
    assert log.read_bytes() == data


@posix
def test_writers_that_append_at_once_lose_nothing(log):
    messages = [Message.user(f"{number:02}" * 20_000) for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda message: Conversation.append(log, message), messages))
    assert sorted(Conversation.load(log).messages, key=lambda message: message.content) == messages
