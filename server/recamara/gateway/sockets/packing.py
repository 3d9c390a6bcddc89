"""Frames as they go on the wire, so that one encoding serves every socket that gets it."""

import struct
from typing import Any

import msgspec
from msgspec.structs import replace

from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Error

_MANY = 20
_encode = msgspec.json.Encoder().encode
# A frame's header (RFC 6455, 5.2). The library's general one costs more than encoding the JSON.
_WHOLE_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def pack(frame: msgspec.Struct) -> bytes:
    """A frame as it goes on the wire. With no compression these bytes are the same for every socket."""
    text = _encode(frame)
    if (size := len(text)) < 126:
        return _SHORT(_WHOLE_TEXT, size) + text
    if size < 2**16:
        return _MEDIUM(_WHOLE_TEXT, 126, size) + text
    # Unlike `+`, `join` lets other threads run while it copies megabytes.
    return b"".join((_LONG(_WHOLE_TEXT, 127, size), text))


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
