"""The formats of training data, in the spellings that data sets have."""

import json

import pytest

import turnwire as tw

ASK = {"role": "user", "content": "Tide?"}
HUMAN, GPT = {"from": "human", "value": "Tide?"}, {"from": "gpt", "value": "At six."}
TIDE = {"name": "tide", "description": "", "parameters": {"type": "object", "properties": {"port": {"type": "string"}}}}
CORK, BREST = (json.dumps({"name": "tide", "arguments": {"port": port}}) for port in ("Cork", "Brest"))


def convert(row, source, target, **options):
    return tw.translate_request(row, source, target, transcript=True, **options)


def answers(row, source):
    """Each call's port, with its result."""
    messages = tw.decode_request(row, source).messages
    results = {result.tool_call_id: result.output for message in messages for result in message.results}
    return [(call.args["port"], results[call.id]) for message in messages for call in message.tool_calls or ()]


@pytest.mark.parametrize(
    "turns",
    [
        [("function_call", f"[{CORK}, {BREST}]"), ("observation", '["6", "7"]')],
        [("function_call", f"[{CORK}, {BREST}]"), ("observation", "6"), ("observation", "7")],
        [("function_call", f"[{CORK}, {BREST}]"), ("observation", "6\n</tool_response>\n<tool_response>\n7")],
        [("function_call", CORK), ("observation", "6"), ("function_call", BREST), ("observation", "7")],
        [
            ("function_call", CORK),
            ("observation", "6"),
            ("tool_call", BREST),
            ("human", "<tool_response>7</tool_response>"),
        ],
        [("function_call", CORK), ("function_call", BREST), ("observation", "6"), ("observation", "7")],
        [
            ("gpt", f"Looking.\n<tool_call>\n{CORK}\n</tool_call>\n<tool_call>\n{BREST}\n</tool_call>"),
            (
                "tool",
                '<tool_response>{"name": "tide", "content": "6"}</tool_response>\n<tool_response>7</tool_response>',
            ),
        ],
    ],
)
def test_sharegpts_calls_pair_with_their_results_and_return_as_they_came(turns):
    row = {"conversations": [HUMAN, *({"from": who, "value": text} for who, text in turns), GPT]}
    assert answers(row, "sharegpt") == [("Cork", "6"), ("Brest", "7")]
    assert tw.check_format("sharegpt", requests=[row]) == []
    there = convert(row, "sharegpt", "huggingface").data
    assert answers(convert(there, "huggingface", "sharegpt").data, "sharegpt") == [("Cork", "6"), ("Brest", "7")]


def test_one_calls_list_is_one_result():
    turns = [HUMAN, {"from": "function_call", "value": CORK}, {"from": "observation", "value": "[6, 7]"}]
    assert answers({"conversations": turns}, "sharegpt") == [("Cork", "[6, 7]")]


def test_a_call_that_is_no_json_is_located():
    with pytest.raises(tw.ProtocolError, match="/conversations/1"):
        tw.decode_request({"conversations": [HUMAN, {"from": "function_call", "value": "tide(Cork)"}]}, "sharegpt")


@pytest.mark.parametrize(
    ("turn", "reasoning", "text"),
    [
        ({"content": "<think>\nAdd.\n</think>\n\n4"}, "Add.", "4"),
        ({"content": [{"type": "text", "text": "<think>Add.</think>4"}]}, "Add.", "4"),
        ({"content": "4", "thinking": "Add."}, "Add.", "4"),
        ({"content": "<think>\n\n</think>\n\n4"}, None, "4"),
        ({"content": "Write <think>so</think>."}, None, "Write <think>so</think>."),
    ],
)
def test_only_a_leading_think_block_is_reasoning(turn, reasoning, text):
    row = {"messages": [ASK, {"role": "assistant", **turn}]}
    message = tw.decode_request(row, "huggingface").messages[1]
    assert (message.reasoning, message.content) == (reasoning, text)
    assert tw.encode_request(tw.decode_request(row, "huggingface"), "huggingface").data == row


@pytest.mark.parametrize("tools", [[TIDE], json.dumps([TIDE]), [json.dumps({"type": "function", "function": TIDE})]])
def test_tools_may_be_text(tools):
    written = convert({"messages": [ASK], "tools": tools}, "huggingface", "gemini").data
    assert written["tools"][0]["functionDeclarations"][0]["name"] == "tide"


def test_arrows_padding_is_removed_from_rows_that_come_through_datasets():
    properties = {"port": {"type": "string", "default": None}, "day": {"type": "integer"}, "boat": None}
    call = {"function": {"name": "tide", "arguments": {"port": "Cork", "day": None, "boat": None}}}
    row = {
        "messages": [ASK | {"tool_calls": None}, {"role": "assistant", "content": None, "tool_calls": [call]}],
        "tools": [{"name": "tide", "parameters": {"type": "object", "properties": properties, "required": None}}],
    }
    request = tw.decode_request(row, "huggingface")
    assert "null" not in json.dumps(request.tools[0].parameters)
    assert request.messages[1].tool_calls[0].args == {"port": "Cork", "day": None}
    row["messages"][0] = ASK  # with no sign of padding, every null is meant
    assert "boat" in tw.decode_request(row, "huggingface").messages[1].tool_calls[0].args


def test_weights_and_columns_go_from_one_data_set_to_another():
    row = {"conversations": [HUMAN, GPT | {"weight": 0, "rating": 5}], "split": "train"}
    result = convert(row, "sharegpt", "huggingface", strict=True)
    assert b'"weight":0,"rating":5' in result.json and result.data["split"] == "train"
    tuning = convert(result.data, "huggingface", "openai-chat").data
    assert tuning["messages"][1] == {"role": "assistant", "content": "At six.", "weight": 0}
    assert convert(tuning, "openai-chat", "sharegpt").data["conversations"][1] == GPT | {"weight": 0}


def test_a_weight_is_not_sent_to_an_api():
    row = {"conversations": [HUMAN, GPT | {"weight": 0}, HUMAN]}
    result = tw.translate_request(row, "sharegpt", "openai-chat", model="gpt-5")
    assert b"weight" not in result.json and [loss.path for loss in result.losses] == ["/conversations/1/weight"]


def test_images_keep_their_places_between_columns():
    row = {"conversations": [{"from": "human", "value": "<image>Or<image>"}], "images": ["a.png", "b.png"]}
    there = convert(row, "sharegpt", "huggingface", strict=True).data
    assert there["messages"][0]["content"] == [{"type": "image"}, {"type": "text", "text": "Or"}, {"type": "image"}]
    assert convert(there, "huggingface", "sharegpt", strict=True).data == row
    with pytest.raises(tw.ProtocolError, match="holds 1, but the turns mark 2"):
        tw.decode_request(row | {"images": ["a.png"]}, "sharegpt")


def test_a_model_gets_what_its_own_template_needs():
    row = {"conversations": [HUMAN, {"from": "function_call", "value": CORK}]}

    def turn(model):
        return convert(row, "sharegpt", "huggingface", model=model).data["messages"][1]

    assert len(turn("mistral-nemo")["tool_calls"][0]["id"]) == 9
    assert turn("deepseek-v3")["tool_calls"][0]["function"]["arguments"] == '{"port":"Cork"}'


def test_results_in_separate_turns_return_beside_an_answer():
    results = [{"from": "tool", "value": "6", "weight": 0}, {"from": "tool", "value": "7"}]
    row = {"conversations": results, "chosen": GPT}
    assert convert(row, "sharegpt", "sharegpt").data == row


CALL = {"id": "a", "type": "function", "function": {"name": "tide", "arguments": "{}"}}
SPLIT = [
    {"role": "system", "content": "Be brief."},
    {"role": "developer", "content": "Use knots."},
    {"role": "user", "content": "Hello."},
    ASK,
    {"role": "assistant", "content": "Looking."},
    {"role": "assistant", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "a", "content": "6"},
]


def test_templates_get_one_system_turn_and_words_with_their_calls():
    turns = convert({"messages": SPLIT}, "openai-chat", "huggingface").data["messages"]
    assert [turn["content"] for turn in turns] == ["Be brief.\n\nUse knots.", "Hello.", "Tide?", "Looking.", "6"]
    assert turns[3]["tool_calls"][0]["id"] == turns[4]["tool_call_id"] == "a"


def test_split_turns_alternate_in_sharegpt():
    row = convert({"messages": SPLIT}, "openai-chat", "sharegpt").data
    assert row["system"] == "Be brief.\n\nUse knots."
    assert [turn["from"] for turn in row["conversations"]] == ["human", "function_call", "observation"]
    assert row["conversations"][0]["value"] == "Hello.\n\nTide?"


def test_a_weighted_turn_is_not_joined():
    weighted = [ASK, {**SPLIT[4], "weight": 0}, *SPLIT[5:]]
    turns = convert({"messages": weighted}, "openai-chat", "huggingface").data["messages"]
    assert [turn.get("weight") for turn in turns] == [None, 0, None, None]


def test_minted_ids_have_nine_characters():
    turns = [
        HUMAN,
        {"from": "function_call", "value": f"[{CORK}, {BREST}]"},
        {"from": "observation", "value": "[6, 7]"},
    ]
    _, asked, *results = convert({"conversations": turns}, "sharegpt", "huggingface").data["messages"]
    ids = [call["id"] for call in asked["tool_calls"]]
    assert ids == [result["tool_call_id"] for result in results] and len(set(ids)) == 2
    assert all(len(id) == 9 and id.isalnum() for id in ids)
