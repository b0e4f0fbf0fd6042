"""How events are set apart in a stream's bytes. botocore checks the binary frames."""

import json
import struct
from base64 import b64decode
from itertools import product
from zlib import crc32

import pytest
from botocore.eventstream import EventStreamBuffer

import turnwire as tw
from turnwire.codec.framing import FRAMINGS, splitter_for

CHAT = (
    'data: {"id":"c1","model":"m","choices":[{"index":0,"delta":{"content":"À midi.\\n"}}]}\n\n'
    'data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}\n\n'
).encode()


def written(target, framing, log=CHAT):
    return b"".join(tw.StreamTranslator("openai-chat", target, framing=framing).translate_sse([log]))


def messages(data):
    buffer = EventStreamBuffer()
    buffer.add_data(data)
    return [(message.headers, json.loads(message.payload)) for message in buffer]


def frame(payload, **fields):
    headers = b"\x04seen\x04\0\0\0\1"  # a header that is no string
    for key, value in fields.items():
        name = b":" + key.replace("_", "-").encode()
        headers += bytes([len(name)]) + name + b"\x07" + struct.pack(">H", len(value)) + value.encode()
    body = json.dumps(payload).encode()
    start = struct.pack(">II", 16 + len(headers) + len(body), len(headers))
    start += struct.pack(">I", crc32(start)) + headers + body
    return start + struct.pack(">I", crc32(start))


def test_botocore_reads_the_binary_frames():
    headers, payload = messages(written("bedrock", "aws-eventstream"))[1]
    assert (headers[":event-type"], payload["delta"]) == ("contentBlockDelta", {"text": "À midi.\n"})
    headers, _ = messages(written("bedrock", "aws-eventstream", CHAT[:100]))[-1]
    assert (headers[":message-type"], headers[":exception-type"]) == ("exception", "internalServerException")


def test_a_models_own_events_travel_in_chunks():
    data = written("anthropic", "aws-eventstream")
    events = [b64decode(payload["bytes"]) for _, payload in messages(data)]
    assert json.loads(events[0])["type"] == "message_start"
    assert [event for _, event in FRAMINGS["aws-eventstream"].splitter().feed(data)] == events


@pytest.mark.parametrize("framing", [None, "aws-eventstream"])
def test_bedrock_is_read_as_sse_and_as_frames_cut_anywhere(framing):
    data = written("bedrock", framing)
    assert data.startswith(b"data:") == (framing is None)
    pieces = [data[at : at + 1] for at in range(len(data))]
    out = b"".join(tw.StreamTranslator("bedrock", "anthropic").translate_sse(pieces))
    assert tw.fold_stream(out, "anthropic").message.content == "À midi.\n"


def test_padding_is_no_loss_and_an_exception_keeps_its_kind():
    stream = tw.StreamTranslator("bedrock", "anthropic")
    stream.feed_sse(frame({"role": "assistant", "p": "abc"}, message_type="event", event_type="messageStart"))
    stream.feed_sse(frame({"message": "Slow down"}, message_type="exception", exception_type="throttlingException"))
    assert (stream.losses, stream.error.kind, stream.error.message) == ([], "rate_limit", "Slow down")


@pytest.mark.parametrize("at", [2, 20, 100])
def test_a_damaged_frame_is_refused(at):
    data = bytearray(written("bedrock", "aws-eventstream"))
    data[at] ^= 1
    with pytest.raises(tw.ProtocolError, match="damaged"):
        tw.fold_stream(bytes(data), "bedrock")


def test_a_cut_frame_fails_the_stream():
    with pytest.raises(tw.ProviderError):
        tw.fold_stream(written("bedrock", "aws-eventstream")[:-3], "bedrock")


def test_json_lines_as_people_save_them():
    lines = written("gemini", "json-lines").splitlines()
    data = b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines)
    splitter = splitter_for("json-lines", data)
    frames = [frame for at in range(len(data)) for frame in splitter.feed(data[at : at + 1])] + splitter.close()
    assert [event for _, event in frames] == lines
    assert json.loads(lines[0])["candidates"][0]["content"]["parts"] == [{"text": "À midi.\n"}]


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_sse_in_whole_events_is_split_as_it_is_byte_by_byte(newline):
    befores = [b"", b"data: 1\n", b"event: a\n", b"data", b"{\n", b"\xef\xbb\xbf", b"\n"]
    headings = [b"", b"event: b\n", b"event:b\n", b"event: ping\n", b"event: b \n", b": ", b"id: 7\n", b"event: "]
    bodies = [b'{"a":"data: b"}', b"", b" ", b" 2 ", b"3\ndata: 4", b"5\n\ndata: 6", b"[DONE]"]
    for before, heading, body in product(befores, headings, bodies):
        chunks = [chunk.replace(b"\n", newline) for chunk in (before, heading + b"data: %b\n\n" % body, b"data: 9\n\n")]
        whole, bytewise = FRAMINGS["sse"].splitter(), FRAMINGS["sse"].splitter()
        expected = [found for byte in b"".join(chunks) for found in bytewise.feed(bytes([byte]))]
        assert [found for chunk in chunks for found in whole.feed(chunk)] == expected, chunks
