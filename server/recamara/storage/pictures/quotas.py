"""Adding pictures within a table's quotas, and removing those that are not in use.

A picture is in use while its id stands anywhere in the table's state. The others stay, for undo's sake, until their
room is needed or the GM removes them.
"""

import secrets
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from recamara.storage.database import now
from recamara.storage.pictures.headers import media_type_of
from recamara.storage.pictures.rows import PictureRow, delete_picture, write_pictures
from recamara_protocol.errors import Refusal
from recamara_protocol.pictures import picture_ids

FRESH = timedelta(minutes=30)
"""For this long a picture is not removed to make room, since the form that uploaded it may still be open."""
LEAST_ROOM = 16 * 2**10
"""A smaller picture counts as this many bytes, which bounds their number."""


class Quotas(NamedTuple):
    """In bytes. The GM's is apart from the players', so that no player can measure what the GM has prepared."""

    gm: int = 64 * 2**20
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
    """Oldest first."""
    sql = "SELECT id, player, created, max(length(data), ?) FROM pictures WHERE table_key = ? ORDER BY rowid"
    return [Held(*row) for row in db.execute(sql, (LEAST_ROOM, table_key))]


def unused(db: Connection, table_key: int, pictures: list[Held]) -> list[Held]:
    sql = "SELECT CAST(body AS TEXT) AS text FROM objects WHERE table_key = ? AND instr(text, 'pic-')"
    used = {picture for (text,) in db.execute(sql, (table_key,)) for picture in picture_ids(text)}
    return [each for each in pictures if each.id not in used]
