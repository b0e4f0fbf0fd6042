import re
import signal
import subprocess
import sys
from contextlib import closing

import httpx2
import pytest

from tests.http.rig import BACKEND_KEY, QUESTION, Rig, whole

TOOLS = [{"type": "function", "function": {"name": "tides"}}]


@pytest.mark.parametrize("given", ["", "key-that-was-given"])
def test_it_says_how_to_connect_and_serves_until_it_is_stopped(given):
    with closing(Rig("transport")) as rig:
        rig.replies = [whole("anthropic")]
        command = f"-m turnwire serve --to anthropic --url {rig.backend_url} --model claude-sonnet-4-5 --port 0".split()
        env = {"TURNWIRE_BACKEND_KEY": f"{BACKEND_KEY}\n", "TURNWIRE_KEY": given}
        process = subprocess.Popen([sys.executable, *command], env=env, stdout=-1, stderr=-1, text=True)
        try:
            url, shown = re.search(r"(http://127.0.0.1:\d+) with the key (\S+)", process.stdout.readline()).groups()
            body, key = {"messages": [QUESTION], "tools": TOOLS}, {"api-key": given or shown}
            assert httpx2.post(f"{url}/v1/chat/completions", json=body, headers=key, trust_env=False).is_success
        finally:
            process.send_signal(signal.SIGTERM)
        out, err = process.stdout.read(), process.stderr.read()
    assert (process.wait(), rig.seen[0].headers["x-api-key"]) == (143, BACKEND_KEY)
    assert "cache_control" in rig.seen[0].body
    assert shown == "${TURNWIRE_KEY}" if given else len(shown) > 30
    assert out.count(shown) == 4 and BACKEND_KEY not in out
    assert re.fullmatch(r"[\d:]+ openai-chat reply: 200 in \S+ s\n", err)


def test_without_the_extra_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    assert "turnwire[http]" in run("serve --to gemini --url http://127.0.0.1 --model m", status=1).stderr
