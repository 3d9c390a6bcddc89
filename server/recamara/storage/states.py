"""A table's current state, kept as one row for each object so that a command writes only what it changed."""

from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import UNSET, Raw

from recamara.table import Patch, State, new_state
from recamara_protocol.base import GameName

ObjectRow = tuple[str, str, bytes | None]
"""The part of the state, the object's id within it, and its JSON, or None to remove it."""

_encode = msgspec.json.Encoder().encode
_decode_state = msgspec.json.Decoder(State).decode


def object_rows(source: State | Patch) -> list[ObjectRow]:
    rows: list[ObjectRow] = []
    for part in Patch.__struct_fields__:
        value = getattr(source, part)
        if isinstance(value, dict):
            rows += [(part, key, None if item is None else _encode(item)) for key, item in value.items()]
        elif value is not UNSET:
            rows.append((part, "", _encode(value)))
    return rows


def write_objects(db: Connection, table_key: int, rows: list[ObjectRow]) -> None:
    for part, key, body in rows:
        if body is None:
            db.execute("DELETE FROM objects WHERE table_key = ? AND part = ? AND id = ?", (table_key, part, key))
        else:
            # An update keeps its rowid, as it keeps its place in a dict: the cast loads in the order it had.
            db.execute(
                """INSERT INTO objects VALUES (?, ?, ?, ?)
                ON CONFLICT (table_key, part, id) DO UPDATE SET body = excluded.body""",
                (table_key, part, key, body),
            )


def read_state(db: Connection, table_key: int, game: GameName) -> State:
    parts: dict[str, Any] = msgspec.to_builtins(new_state(game))
    rows = db.execute("SELECT part, id, body FROM objects WHERE table_key = ? ORDER BY rowid", (table_key,))
    for part, key, body in rows:
        if key:
            parts.setdefault(part, {})[key] = Raw(body)
        else:
            parts[part] = Raw(body)
    return _decode_state(_encode(parts))
