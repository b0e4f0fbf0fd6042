"""`Message` as a field of a pydantic model. Only pydantic's own call leads here."""

from typing import Any

from pydantic_core import core_schema

from ..errors import ProtocolError
from ..mapping.registry import NEUTRAL
from .translate import decode_messages, translate_messages


def core_schema_for(cls: type) -> core_schema.CoreSchema:
    """An instance passes as it is. Anything else is read, and all is dumped, as `schemas/core/message.json` has it."""

    def read(value: Any) -> Any:
        try:
            return value if isinstance(value, cls) else decode_messages([value], NEUTRAL)[0]
        except ProtocolError as error:
            raise ValueError(ProtocolError(error.message, error.path.removeprefix("/0"))) from None

    def write(message: Any) -> Any:
        return translate_messages([message], NEUTRAL, NEUTRAL).data[0]

    an_object = core_schema.dict_schema(core_schema.str_schema())
    serialization = core_schema.plain_serializer_function_ser_schema(write, return_schema=an_object)
    return core_schema.no_info_plain_validator_function(
        read, json_schema_input_schema=an_object, serialization=serialization
    )
