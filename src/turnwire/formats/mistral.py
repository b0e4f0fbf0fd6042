"""Mistral's dialect of Chat Completions, which refuses any field that it does not know."""

from ..mapping.batch import Batch
from ._shared.openai import IMAGES
from .openai_chat import SETTINGS, compatible
from .openai_chat.dialect import Dialect

FORMAT = compatible(
    "mistral",
    dialect=Dialect(
        seed="random_seed", reasoning_text="content", document_urls=True, named_results=True, stream_usage=False
    ),
    shared_fields={"prediction", "metadata"},
    batch=Batch(),
    rules={
        "settings": [
            name for name in SETTINGS if name not in ("top_k", "user", "verbosity", "logprobs", "top_logprobs")
        ],
        "call_id": "[a-zA-Z0-9]{9}",
        "call_id_length": 9,
        "object_schemas": "always",
        "message_names": False,
        "system": "leading",
        "user_after_tool": False,
        "prefill": "flagged",
        "inline_media": (*IMAGES, "application/pdf"),
        "url_media": ("image/*", "application/pdf"),
        "output_media": (),
        "efforts": (),
        "max_temperature": 1.5,
        "greedy_top_p": False,
        "first_turn": "no_call",
    },
)
