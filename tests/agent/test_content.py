"""Files, MCP's objects, the generated classes, and messages inside pydantic's models."""

import asyncio
from base64 import b64decode

import pydantic
import pytest
from mcp import Client, types
from mcp.server.mcpserver import Image, MCPServer

import turnwire as tw
from turnwire import Function, Media, Message, ProtocolError, Text, ToolCall
from turnwire_types import core

from ..samples import PNG


@pytest.mark.parametrize(
    ("name", "data", "media_type"),
    [
        ("boat.png", b64decode(PNG), "image/png"),
        ("boat.png", b"\xff\xd8\xff\xe0", "image/jpeg"),
        ("SONG.MP3", b"ID3\0", "audio/mpeg"),
        ("scan.tiff", b"II*\0\x08\0", "image/tiff"),
        ("tides.ts", "let é = 1".encode(), "text/plain"),
        ("scan", b"%PDF-1.7", "application/pdf"),
    ],
)
def test_a_file_is_typed_by_its_content_and_then_its_name(tmp_path, name, data, media_type):
    (tmp_path / name).write_bytes(data)
    media = Media.from_file(tmp_path / name)
    assert (media.media_type, b64decode(media.data)) == (media_type, data)
    assert media.filename == (name if media_type.startswith(("text", "application")) else None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_changes_nothing(encoding):
    marked, clean = (Media.from_bytes("é,1".encode(codec), filename="a.csv") for codec in (encoding, "utf-8"))
    assert marked == clean


@pytest.mark.parametrize(("data", "words"), [(b"", "empty"), (b"\0\1\2", "pass `media_type`")])
def test_a_file_that_cannot_be_sent(data, words):
    with pytest.raises(ProtocolError, match=words):
        Media.from_bytes(data)


def test_media_stands_among_texts():
    image = Media("image/png", PNG)
    parts = [Text("Before"), image, Text("After")]
    assert Message.user("Before", image, "After").parts == parts
    assert Message.tool_result("c", ["Before", image, "After"]).results[0].output == parts
    assert Message.tool_result("c", image).results[0].output == [image]


def test_the_generated_classes_work_as_input_and_decode_as_turnwires(tmp_path):
    image, call = core.Media("image/png", PNG), core.ToolCall("c", "tide", "{}")
    history = [Message("user", [image]), Message("assistant", [call]), Message.tool_result("c", [image])]
    assert history[1].tool_calls[0].args == {} and tw.estimate_tokens(history[0]) > 1000
    request = tw.Request(history, "gpt-5", [core.Function("tide")], output_format=core.OutputFormat())
    back = tw.decode_request(tw.encode_request(request, "turnwire").json, "turnwire")
    tw.Conversation(history).save(tmp_path / "a.json")
    for messages in (back.messages, tw.Conversation.load(tmp_path / "a.json").messages):
        parts = messages[0].parts[0], messages[1].parts[0], messages[2].results[0].output[0]
        assert list(map(type, parts)) == [Media, ToolCall, Media]
    assert (type(back.tools[0]), type(back.output_format)) == (Function, tw.OutputFormat)


def test_a_real_mcp_server():
    server = MCPServer("harbour")

    @server.tool()
    def tide(port: str) -> str:
        """The next high tide."""
        return "06:12"

    @server.tool()
    def depths() -> dict[str, float]:
        return {"Cork": 4.5}

    @server.tool()
    def chart():
        return ["The chart.", Image(data=b64decode(PNG), format="png")]

    async def use():
        async with Client(server) as client:
            calls = [("tide", {"port": "Cork"}), ("depths", {}), ("chart", {}), ("tide", {})]
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, results = asyncio.run(use())
    expected = Function("tide", "The next high tide.", tools[0].input_schema)
    assert Function.of(tools[0]) == Function.of(tools[0].model_dump(by_alias=True)) == expected
    text, data, picture, failed = (Message.tool_result("c", result).results[0] for result in results)
    assert (text.output, text.is_error) == ("06:12", False)
    assert (data.resolved_type, data.output.count("Cork")) == ("json", 1)
    assert picture.output == [Text("The chart."), Media("image/png", PNG)]
    assert failed.is_error and "port" in failed.output


def test_nothing_in_an_mcp_result_vanishes():
    content = [
        {"type": "resource", "resource": {"uri": "file:///a.txt", "text": "Notes"}},
        {"type": "resource", "resource": {"uri": "file:///b.pdf", "blob": "JVBERi0=", "mimeType": "application/pdf"}},
        {"type": "resource_link", "uri": "file:///c.txt", "name": "c"},
    ]
    result = types.CallToolResult.model_validate({"content": content, "structuredContent": {"n": 3}, "isError": True})
    (read,) = Message.tool_result("c", result).results
    notes, document, link, data = read.output
    assert read.is_error and (notes.text, data.text) == ("[file:///a.txt]\nNotes", '{"n":3}')
    assert document == Media("application/pdf", "JVBERi0=", filename="b.pdf") and "file:///c.txt" in link.text
    assert Message.tool_result("c", result.content).results[0].output == [notes, document, link]
    alone = types.CallToolResult(content=[], structured_content={"n": 3})
    assert Message.tool_result("c", alone).content == '{"n":3}'


class State(pydantic.BaseModel):
    history: list[Message]


def test_messages_are_a_field_of_a_pydantic_model():
    state = State(
        history=[Message.user("Hi", Media("image/png", PNG)), Message.assistant("", [ToolCall("c", "f", {})])]
    )
    assert State.model_validate_json(state.model_dump_json()) == State(**state.model_dump()) == state
    for mode in ("validation", "serialization"):
        assert State.model_json_schema(mode=mode)["properties"]["history"]["items"]["type"] == "object"
    with pytest.raises(pydantic.ValidationError, match=r"(?s)history\.0.*/role"):
        State(history=[{"role": "robot"}])
