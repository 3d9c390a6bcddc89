"""Pictures for tests, and moving them over a socket."""

import struct
import zlib
from base64 import b64decode, b64encode

from recamara_protocol.pictures import CHUNK_BYTES


def png(width=8, height=8, colour=(200, 30, 30), size=0):
    """One of a single colour, padded with a comment to `size` bytes."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    start = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    end = chunk(b"IDAT", zlib.compress((b"\0" + bytes(colour) * width) * height)) + chunk(b"IEND", b"")
    padding = size - len(start + chunk(b"tEXt", b"Comment\0") + end)
    return start + (chunk(b"tEXt", b"Comment\0" + b"x" * padding) if size else b"") + end


def chunks(data):
    """The fields of each `upload_picture` that it takes."""
    return [
        {"size": len(data), "offset": offset, "data": b64encode(data[offset : offset + CHUNK_BYTES]).decode()}
        for offset in range(0, len(data) or 1, CHUNK_BYTES)
    ]


async def upload(socket, data):
    """Returns the picture's id."""
    return [await socket.ask("upload_picture", **chunk) for chunk in chunks(data)][-1]["picture"]


async def download(socket, picture):
    data, size = b"", 1
    while len(data) < size:
        reply = await socket.ask("get_picture", picture=picture, offset=len(data))
        data, size = data + b64decode(reply["data"]), reply["size"]
    return data
