"""Frames as they go on the wire, so that one encoding serves every socket that gets it."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace
from websockets.frames import Frame, Opcode

from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Error

_MANY = 20
_encode = msgspec.json.Encoder().encode


def pack(frame: msgspec.Struct) -> bytes:
    """A frame as it goes on the wire. With no compression these bytes are the same for every socket."""
    body = _encode(frame)
    return _header(len(body)) + body


@lru_cache(maxsize=4_096)
def _header(length: int) -> bytes:
    """With no mask, it depends only on the length."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


def pack_in_parts(frame: msgspec.Struct) -> bytes:
    """The same bytes as `pack`, for a frame that may be large: no other thread runs during one call to the encoder."""
    return pack(_with_parts_encoded(frame))


def _with_parts_encoded(value: Any) -> Any:
    if isinstance(value, msgspec.Struct):
        return replace(value, **{name: _with_parts_encoded(getattr(value, name)) for name in value.__struct_fields__})
    if isinstance(value, dict) and len(value) > _MANY:
        return {key: msgspec.Raw(_encode(item)) for key, item in value.items()}
    if isinstance(value, list) and len(value) > _MANY:
        return [msgspec.Raw(_encode(item)) for item in value]
    return value


def pack_refusal(refusal: Refusal, request: str | None = None) -> bytes:
    details = refusal.field, refusal.cause, refusal.value, refusal.character, refusal.forceable
    return pack(Error(refusal.code, refusal.message, request, *details))
