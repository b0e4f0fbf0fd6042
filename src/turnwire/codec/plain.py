"""Any input as plain JSON values, with an error that says where if it cannot be."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from ..errors import ProtocolError
from .values import BAD_KEY, decode, pointer

TEXT_TYPES = (bytes, str, bytearray, memoryview)
MAX_INTEGER_BITS = 14_000  # Python refuses to print more than 4,300 digits
REPAIRED = "half of a surrogate pair became U+FFFD"

_pack = msgspec.msgpack.Encoder().encode
_find_non_finite = re.compile(rb"\xcb[\x7f\xff][\xf0-\xff]").search  # NaN or infinity, in MessagePack
_SURROGATE = re.compile("[\ud800-\udfff]")

# What the SDKs add to a reply on the client's side.
_CLIENT_SIDE = {
    "sdk_http_response",
    "automatic_function_calling_history",
    "parsed",
    "parsed_output",
    "parsed_arguments",
}


def pack(value: Any) -> bytes | None:
    """The value in MessagePack, if it is fit for JSON: a check at C speed that JSON's encoder does not make."""
    try:
        packed = _pack(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return None if 0xCB in packed and _find_non_finite(packed) else packed


def parse(text: Any, repaired: list[str]) -> Any:
    """JSON text as values. The places where a lone surrogate was replaced are added to `repaired`."""
    try:
        return decode(text)
    except (msgspec.DecodeError, UnicodeError):
        pass
    import json  # slow to import, and rarely needed

    try:  # the standard parser reads a byte order mark and lone surrogates, and names the line of a fault
        value = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else bytes(text))
    except ValueError as error:
        raise ProtocolError(f"malformed JSON: {error}") from None
    return _scrub(value, "", repaired)


def to_plain(value: Any, repaired: list[str], path: str = "") -> Any:
    """Python values, structs and SDK objects as JSON values."""
    try:
        plain = msgspec.to_builtins(value, str_keys=True, enc_hook=as_builtin)
    except (TypeError, ValueError):
        return _scrub(value, path, repaired)
    except RecursionError:
        raise ProtocolError("the value is nested too deeply, or holds itself", path) from None
    return plain if pack(plain) else _scrub(plain, path, repaired)


def dump(model: Any) -> Any:
    """An official SDK's object, or any pydantic model, as it stood on the wire."""
    cls = type(model)
    if cls.__module__.startswith("google"):
        # Python mode, since its JSON mode rewrites signatures in the URL-safe alphabet.
        dumped = model.model_dump(by_alias=True, exclude_none=True, exclude=_CLIENT_SIDE, warnings=False)
        return msgspec.to_builtins(dumped, enc_hook=str)
    dumped = model.model_dump(by_alias=True, exclude_unset=True, warnings=False)
    if cls.__name__.startswith("Parsed"):
        _drop_client_side(model, dumped)
    return dumped


def as_builtin(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterator):
        return list(value)
    if not hasattr(value, "model_dump"):
        raise TypeError
    return dump(value)


def _drop_client_side(model: Any, dumped: Any) -> None:
    """Follow the SDK's own objects only, so that a user's key of the same name stays."""
    if type(model) is list and type(dumped) is list:
        for pair in zip(model, dumped, strict=False):
            _drop_client_side(*pair)
    elif type(dumped) is dict and hasattr(model, "model_fields_set"):
        for name in model.model_fields_set:
            if name in _CLIENT_SIDE:
                dumped.pop(getattr(type(model).model_fields.get(name), "alias", None) or name, None)
            elif type(inner := dumped.get(name)) in (list, dict):
                _drop_client_side(getattr(model, name), inner)


def _scrub(value: Any, path: str, repaired: list[str]) -> Any:
    match value:
        case str():
            if not _SURROGATE.search(value):
                return value
            repaired.append(path)
            return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case float() if not math.isfinite(value):
            raise ProtocolError(f"JSON has no {value}", path)
        case int() if value.bit_length() > MAX_INTEGER_BITS:
            raise ProtocolError("the integer is too large", path)
        case None | int() | float():
            return value
        case Mapping():
            if not all(isinstance(key, str | int) for key in value):
                raise ProtocolError(BAD_KEY, path)
            items = [(_scrub(str(key), path, repaired), item) for key, item in value.items()]
            return {key: _scrub(item, path + pointer([key]), repaired) for key, item in items}
        case msgspec.Struct():
            _scrub(
                {key: item for key, item in msgspec.structs.asdict(value).items() if item is not msgspec.UNSET},
                path,
                [],
            )
        case list() | tuple():
            return [_scrub(item, f"{path}/{index}", repaired) for index, item in enumerate(value)]
    try:
        plain = msgspec.to_builtins(value, enc_hook=as_builtin)
    except (TypeError, ValueError):
        raise ProtocolError(f"a value of type {type(value).__name__} is not serialisable as JSON", path) from None
    return _scrub(plain, path, repaired)


def plain_body(body: Any) -> Any:
    return (parse if isinstance(body, TEXT_TYPES) else to_plain)(body, [])
