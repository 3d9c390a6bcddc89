"""A table's current state, kept as one row for each object so that a command writes only what it changed."""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from sqlite3 import Connection, Cursor
from typing import Any

import msgspec
from msgspec import UNSET, Raw

from recamara.games import decode_stored
from recamara.rules.model.state import NO_PATCH, filled_collections
from recamara.storage.database import insert_rows
from recamara.storage.upgrades.steps import SINGLE_PARTS
from recamara.table import Patch, State, new_state
from recamara_protocol.base import GameName

ObjectRow = tuple[int, str, str, bytes | None]
"""The table's key, the part of its state, the object's id within it, and its JSON, or None to remove it."""

_OBJECTS_AT_A_TIME = 50
_OBJECTS = "SELECT part, id, body FROM objects WHERE rowid IN (SELECT rowid FROM objects WHERE table_key = ?)"
"""Parts and ids come from the rows and never from their index, so that an export writes just what was checked."""

_encode = msgspec.json.Encoder().encode
_decode_patch = msgspec.json.Decoder(Patch, dec_hook=decode_stored).decode
decode_state = msgspec.json.Decoder(State, dec_hook=decode_stored).decode


def object_rows(table_key: int, source: State | Patch) -> list[ObjectRow]:
    rows: list[ObjectRow] = []
    if source == NO_PATCH:
        return rows
    for part in SINGLE_PARTS:
        if (value := getattr(source, part)) is not UNSET:
            rows.append((table_key, part, "", _encode(value)))
    for part, objects in filled_collections(source).items():
        for key, item in objects.items():
            rows.append((table_key, part, key, None if item is None else _encode(item)))
    return rows


def write_objects(db: Connection, rows: list[ObjectRow]) -> None:
    # An update keeps its rowid, as it keeps its place in a dict: the cast loads in the order it had.
    upsert = "INSERT INTO objects VALUES {} ON CONFLICT (table_key, part, id) DO UPDATE SET body = excluded.body"
    insert_rows(db, upsert, [row for row in rows if row[-1] is not None])
    for *name, body in rows:
        if body is None:
            db.execute("DELETE FROM objects WHERE table_key = ? AND part = ? AND id = ?", name)


def read_objects(db: Connection, table_key: int) -> Cursor:
    """Each one's part, id and JSON. Asked for in this way, SQLite puts them in order without copying them all."""
    return db.execute(f"{_OBJECTS} ORDER BY rowid", (table_key,))


def state_json(db: Connection, table_key: int, game: GameName) -> Iterator[bytes]:
    """In pieces, so that it is never in memory all at once."""
    unstored = msgspec.to_builtins(new_state(game))
    rows = db.execute(f"{_OBJECTS} ORDER BY part, rowid", (table_key,))
    yield b"{"
    for (part, by_id), objects in groupby(rows, lambda row: (row[0], bool(row[1]))):
        unstored.pop(part, None)
        yield _encode(part) + (b":{" if by_id else b":")
        for number, (_, key, body) in enumerate(objects):
            yield (b"," if number else b"") + (_encode(key) + b":" if by_id else b"") + _encode(Raw(body))
        yield b"}," if by_id else b","
    yield _encode(unstored | {"game": game})[1:]


def read_state(db: Connection, table_key: int, game: GameName) -> State:
    return reduce(State.patched, state_in_parts(db, table_key), new_state(game))


def state_in_parts(db: Connection, table_key: int) -> Iterator[Patch]:
    """Decoded a few objects at a time, since no other thread runs during one call to the decoder."""
    rows = read_objects(db, table_key)
    while some := rows.fetchmany(_OBJECTS_AT_A_TIME):
        parts: dict[str, Any] = {}
        for part, key, body in some:
            if key:
                parts.setdefault(part, {})[key] = Raw(body)
            else:
                parts[part] = Raw(body)
        yield _decode_patch(_encode(parts))
