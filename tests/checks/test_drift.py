import pytest

from checks.drift import models
from checks.drift.__main__ import SCHEMAS, report
from checks.drift.compare import gaps
from checks.drift.sdks import described
from codegen.schemas import load
from tests.support import resolve


@pytest.fixture(scope="module")
def theirs():
    return described()


@pytest.mark.parametrize(
    ("format", "owner", "member", "gap"),
    [
        ("anthropic", "/ToolUseBlock/properties", "input", "ToolUseBlock: field input"),
        ("anthropic", "/Block/oneOf", {"$ref": "#/$defs/ImageBlock"}, "Block: type image"),
        ("anthropic", "/ToolChoice/properties/type/enum", "any", "Request.tool_choice: type any"),
        ("openai-chat", "/Request/properties", "seed", "Request: field seed"),
        ("openai-responses", "/Usage/properties", "total_tokens", "Usage: field total_tokens"),
        ("gemini", "/Part/properties", "thoughtSignature", "Part: field thoughtSignature"),
        ("bedrock", "/ToolResult/properties/status/enum", "error", "ToolResult.status: value error"),
    ],
)
def test_what_is_taken_from_a_schema_is_listed_and_fails(theirs, format, owner, member, gap):
    module = next(module for module in load(SCHEMAS) if module.name == format)
    before = gaps(module, theirs[format])
    members = resolve(module.definitions, owner)
    del members[members.index(member) if isinstance(members, list) else member]
    after = gaps(module, theirs[format])
    assert f"{format} {gap}" in set(after) - set(before)
    assert (report(before, known=before), report(after, known=before)) == (0, 1)


def test_a_profile_that_differs_from_the_table_is_listed():
    entry = {"litellm_provider": "openai", "mode": "chat", "max_output_tokens": 16384, "supports_vision": True}
    assert models.gaps({"gpt-4o": entry}) == []
    assert models.gaps({"gpt-4o": entry | {"max_output_tokens": 9000, "supports_vision": False}}) == [
        "openai-chat gpt-4o: ceiling 16384, not 9000",
        "openai-chat gpt-4o: takes image/png",
    ]
