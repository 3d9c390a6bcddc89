"""Reading and writing pictures."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple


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
