"""Telling a picture by its header. Nothing is decoded, and SVG, which can hold scripts, is no picture here."""

import struct

from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.pictures import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE

Sides = tuple[int, int]

_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
"""The markers of the kinds of frame that browsers draw: baseline, extended and progressive."""
_JPEG_SEGMENTS = 200


def media_type_of(data: bytes) -> str:
    """Refuses what is no picture, and one so large that drawing it could take all of a phone's memory."""
    require_size(len(data), MAX_PICTURE_BYTES)
    try:
        media_type, sides = _read_header(data)
    except struct.error:
        raise _not_a_picture() from None
    if min(sides) == 0:
        raise _not_a_picture()
    if max(sides) > MAX_PICTURE_SIDE:
        raise invalid("picture", "picture_too_large", f"a picture has at most {MAX_PICTURE_SIDE} pixels a side")
    return media_type


def require_size(size: int, most: int) -> None:
    if size > most:
        raise invalid("picture", "picture_too_large", f"a picture has at most {most // 2**10} KiB")


def _read_header(data: bytes) -> tuple[str, Sides]:
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return "image/png", struct.unpack_from(">II", data, 16)
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg", _jpeg_sides(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "image/webp", _webp_sides(data)
    raise _not_a_picture()


def _jpeg_sides(data: bytes) -> Sides:
    position = 2
    for _ in range(_JPEG_SEGMENTS):
        escape, marker, length = struct.unpack_from(">BBH", data, position)
        if escape != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", data, position + 5)
        position += 1 if marker == 0xFF else 2 + length  # A marker may be padded with more bytes of 0xFF.
    raise _not_a_picture()


def _webp_sides(data: bytes) -> Sides:
    match data[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            width, height = struct.unpack_from("3s3s", data, 24)
            return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    raise _not_a_picture()


def _not_a_picture() -> Refusal:
    return invalid("picture", "not_a_picture", "that is not a PNG, JPEG or WebP picture")
