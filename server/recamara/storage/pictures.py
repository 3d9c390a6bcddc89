"""A table's pictures. They are outside the journal, so undo neither takes one away nor has to bring one back.

A picture is in use while its id stands anywhere in the table's state. The others stay, for undo's sake, until their
room is needed or the GM removes them. Its kind is told by its header: nothing is decoded, and SVG, which can hold
scripts, is no picture here.
"""

import json
import secrets
import struct
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from recamara.storage.database import now
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.pictures import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, picture_ids

Sides = tuple[int, int]

_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
"""The markers of the kinds of frame that browsers draw: baseline, extended and progressive."""
_JPEG_SEGMENTS = 200

FRESH = timedelta(minutes=30)
"""For this long a picture is not removed to make room, since the form that uploaded it may still be open."""
LEAST_ROOM = 16 * 2**10
"""A smaller picture counts as this many bytes, which bounds their number."""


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


class PictureRow(NamedTuple):
    """`player` is the user who uploaded it, or None for the GM."""

    id: str
    player: str | None
    created: str
    media_type: str
    data: bytes


def list_pictures(db: Connection, table_key: int) -> list[str]:
    """Their ids, oldest first."""
    rows = db.execute("SELECT id FROM pictures WHERE table_key = ? ORDER BY rowid", (table_key,))
    return [picture for (picture,) in rows]


def media_types(db: Connection, table_key: int) -> dict[str, str]:
    """By id."""
    return dict(db.execute("SELECT id, media_type FROM pictures WHERE table_key = ?", (table_key,)))


def uploaded_by(db: Connection, table_key: int, player: str) -> set[str]:
    rows = db.execute("SELECT id FROM pictures WHERE table_key = ? AND player = ?", (table_key, player))
    return {picture for (picture,) in rows}


def read_picture(db: Connection, table_key: int, picture: str) -> PictureRow | None:
    sql = "SELECT id, player, created, media_type, data FROM pictures WHERE table_key = ? AND id = ?"
    row = db.execute(sql, (table_key, picture)).fetchone()
    return PictureRow(*row) if row else None


def read_pictures(db: Connection, table_key: int) -> Iterator[PictureRow]:
    """One in memory at a time: to put whole rows in order, SQLite would copy them all."""
    return filter(None, (read_picture(db, table_key, picture) for picture in list_pictures(db, table_key)))


def write_pictures(db: Connection, table_key: int, pictures: Iterable[PictureRow]) -> None:
    db.executemany("INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?)", ((table_key, *each) for each in pictures))


def delete_picture(db: Connection, table_key: int, picture: str) -> None:
    db.execute("DELETE FROM pictures WHERE table_key = ? AND id = ?", (table_key, picture))


class Quotas(NamedTuple):
    """In bytes. The GM's is apart from the players', so that no player can measure what the GM has prepared."""

    gm: int = 1024 * 2**20
    player: int = 2 * 2**20
    all_players: int = 16 * 2**20


class Held(NamedTuple):
    """A picture without its data. `room` is what it takes of a quota."""

    id: str
    player: str | None
    created: str
    room: int


def add_picture(db: Connection, table_key: int, data: bytes, player: str | None, quotas: Quotas) -> str:
    """Returns its id. Call it in a transaction, which a refusal must roll back."""
    picture = PictureRow(f"pic-{secrets.token_hex(12)}", player, now(), media_type_of(data), data)
    write_pictures(db, table_key, [picture])
    own = [each for each in held(db, table_key) if each.player == player]
    _make_room(db, table_key, own, quotas.player if player else quotas.gm)
    if player:
        _make_room(db, table_key, [each for each in held(db, table_key) if each.player], quotas.all_players)
    return picture.id


def _make_room(db: Connection, table_key: int, pictures: list[Held], quota: int) -> None:
    """Bring them within the quota by removing the oldest unused ones, though never the last, which is new."""
    excess = sum(each.room for each in pictures) - quota
    if excess <= 0:
        return
    for picture in unused(db, table_key, pictures[:-1]):
        if excess > 0 and datetime.now(UTC) - datetime.fromisoformat(picture.created) > FRESH:
            delete_picture(db, table_key, picture.id)
            excess -= picture.room
    if excess > 0:
        problem = f"There is room for {quota / 2**20:g} MiB of pictures. The GM can remove those that are not in use."
        raise Refusal("too_many", problem, field="picture", cause="pictures_full")


def remove_unused(db: Connection, table_key: int) -> None:
    for picture in unused(db, table_key, held(db, table_key)):
        delete_picture(db, table_key, picture.id)


def held(db: Connection, table_key: int) -> list[Held]:
    """Oldest first. They come as one row: at each row, the writer would wait its turn for the interpreter."""
    sql = """SELECT json_group_array(json_array(rowid, id, player, created, max(length(data), ?)))
        FROM pictures WHERE table_key = ?"""
    (rows,) = db.execute(sql, (LEAST_ROOM, table_key)).fetchone()
    return [Held(*row[1:]) for row in sorted(json.loads(rows))]


def unused(db: Connection, table_key: int, pictures: list[Held]) -> list[Held]:
    """A case remembers what each picture's file was called, which is no use of the picture."""
    sql = """SELECT group_concat(CASE part WHEN 'cases' THEN json_remove(CAST(body AS TEXT), '$.picture_names')
        ELSE CAST(body AS TEXT) END) FROM objects WHERE table_key = ? AND instr(CAST(body AS TEXT), 'pic-')"""
    (text,) = db.execute(sql, (table_key,)).fetchone()
    used = set(picture_ids(text or ""))
    return [each for each in pictures if each.id not in used]
