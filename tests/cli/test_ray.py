"""Past one machine."""

import json
import os
import pickle
import subprocess
import sys
from importlib.util import find_spec

import pytest

import turnwire as tw

from .samples import CHAT, EXAMPLES, TRAINING, lines


def test_results_pickle():
    result = tw.translate_request(CHAT | {"seed": 1}, "openai-chat", "anthropic")
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.json, copy.losses, copy.context) == (result.json, result.losses, result.context)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tw.translate_request({"messages": 1}, "openai-chat", "gemini"),
        lambda: tw.translate_request(CHAT | {"seed": 1}, "openai-chat", "anthropic", strict=True),
        lambda: tw.translate_response({"error": {"message": "No."}}, "openai-chat", "gemini"),
    ],
)
def test_errors_pickle(call):
    with pytest.raises(tw.ProtocolError) as caught:
        call()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (caught.type, str(caught.value), vars(caught.value))


@pytest.mark.skipif(not find_spec("ray"), reason="Ray is not installed")
def test_the_example_converts_a_data_set(tmp_path):
    from pyarrow import parquet

    (tmp_path / "rows.jsonl").write_text(lines(TRAINING, {"messages": 1}, TRAINING))
    # Without this file in its home, Ray asks the cloud providers' metadata services where it runs.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    local = {
        "HOME": str(tmp_path),
        "RAY_ADDRESS": "local",
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # binds to loopback, on any system
    }
    paths = [EXAMPLES / "ray_dataset.py", tmp_path / "rows.jsonl", tmp_path / "out"]
    command = [sys.executable, *paths, "--from", "openai-chat", "--to", "gemini"]
    subprocess.run(command, env=os.environ | local, check=True, timeout=180)

    rows = parquet.read_table(tmp_path / "out").to_pylist()
    expected = tw.translate_request(TRAINING, "openai-chat", "gemini", transcript=True).data
    assert [json.loads(row["output"]) for row in rows if not row["error"]] == [expected, expected]
    assert [(row["input"], "/messages" in row["error"]) for row in rows if row["error"]] == [('{"messages": 1}', True)]
