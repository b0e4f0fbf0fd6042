"""What only a real process shows: pipes, signals, terminals and workers."""

import gzip
import json
import operator
import os
import signal
import subprocess
import sys
import time
from subprocess import PIPE

import pytest

from turnwire.datasets.inputs import SMALL_INPUT, Block
from turnwire.datasets.workers import map_blocks

from .samples import ASK, CHAT, lines, rows

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")

CONVERT = [sys.executable, "-m", "turnwire", "convert", "--to", "anthropic"]
ROWS = 700


@pytest.fixture(scope="module")
def large():
    """Enough to start the workers."""
    row = {"model": "gpt-4.1", "seed": 1, "messages": [ASK | {"content": "tide " * 2000}]}
    return lines(*({"id": n} | row for n in range(ROWS))).encode()


def test_workers_keep_order_line_numbers_and_counts(large, tmp_path):
    command = [*CONVERT, "-j", "2", "--rejects", tmp_path / "bad"]
    done = subprocess.run(command, input=gzip.compress(large + b"{oops\n", 1), capture_output=True)
    assert [row["id"] for row in rows(done.stdout)] == list(range(ROWS))
    assert f"<stdin>:{ROWS + 1}: malformed JSON" in done.stderr.decode()
    assert f"{ROWS}  unsupported (behaviour), first at <stdin>:1:" in done.stderr.decode()
    assert (done.returncode, (tmp_path / "bad").read_text()) == (3, "{oops\n")


def test_a_pipe_is_answered_before_it_ends():
    with subprocess.Popen(CONVERT, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(lines(CHAT, CHAT).encode())
        assert json.loads(process.stdout.readline())["messages"] == [ASK]


def test_a_closed_pipe_ends_it_quietly(large, tmp_path):
    (tmp_path / "in").write_bytes(large)
    with subprocess.Popen([*CONVERT, tmp_path / "in"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_output_and_no_workers(large, tmp_path, number):
    (tmp_path / "out").write_text("old")
    command = [*CONVERT, "-j", "2", "-o", tmp_path / "out"]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, start_new_session=True, preexec_fn=heed_ctrl_c) as process:
        process.stdin.write(large)
        os.killpg(process.pid, number)
        assert b"Traceback" not in process.stderr.read()  # this ends only when the workers are gone too
    assert process.returncode == 128 + number
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def heed_ctrl_c():
    """A test run in the background would pass on that it ignores the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_a_terminal_gets_progress():
    screen, terminal = os.openpty()
    with subprocess.Popen(CONVERT, stdin=PIPE, stdout=PIPE, stderr=terminal, bufsize=0) as process:
        process.stdin.write(lines(CHAT, CHAT).encode())
        process.stdout.readline()
        time.sleep(0.25)
        process.communicate(lines(CHAT).encode())
    assert b"\x1b[K3 records" in read_all(screen, terminal)


def test_the_last_pass_of_parquet_shows_progress(tmp_path):
    screen, terminal = os.openpty()
    subprocess.run([*CONVERT, "-o", tmp_path / "out.parquet"], input=lines(CHAT).encode(), stderr=terminal, check=True)
    assert b"Writing Parquet, 100%" in read_all(screen, terminal)


def test_json_on_a_terminal_is_harmless_and_equal():
    screen, terminal = os.openpty()
    message = ASK | {"content": "\x9b2J\u202e"}
    subprocess.run(CONVERT, input=lines([message]).encode(), stdout=terminal, stderr=PIPE, check=True)
    shown = read_all(screen, terminal)
    assert shown.isascii() and json.loads(shown) == [message]


def read_all(screen, terminal):
    shown = b""
    os.write(terminal, b"\0")
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    return shown[:-1]


def test_each_library_loads_only_where_it_is_needed():
    def loaded(module):
        code = f"import sys, {module}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert "click" not in loaded("turnwire")
    assert not {"jsonschema", "multiprocessing"} & loaded("turnwire.cli")


def slow_process_id(block):
    time.sleep(0.02)
    return os.getpid()


def test_workers_share_the_blocks_and_read_only_a_little_ahead():
    blocks = iter([Block(1, [b" " * (SMALL_INPUT + 1)]), *[Block(2, [b""])] * 20])
    done = map_blocks(slow_process_id, blocks, 2)
    first, *later = next(done), next(done)
    assert operator.length_hint(blocks) > 10
    assert first == os.getpid() and len({*later, *done} - {first}) == 2
