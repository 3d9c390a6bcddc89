"""Making, finding and deleting tables, and the Foundry world that each belongs to."""

import re
import secrets
import unicodedata
import zlib
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec

from recamara.storage.database import now, open_database, transaction
from recamara.storage.errors import BadName, NoSuchTable, TableExists
from recamara.storage.links import create_link
from recamara.storage.states import object_rows, write_objects
from recamara.table import State, new_state
from recamara_protocol.base import GameName

MAX_NAME = 200

_SELECT = """SELECT key, id, name, game, created, epoch, world, users, term,
    coalesce((SELECT max(seq) FROM entries WHERE table_key = key), 0),
    coalesce((SELECT at FROM entries WHERE table_key = key ORDER BY seq DESC LIMIT 1), created) AS played
    FROM tables WHERE status IN ('open', 'frozen')"""


class TableRow(msgspec.Struct, frozen=True):
    """`users` has the world's user names by id, `term` is its latest bridge's, and `seq` the latest entry's."""

    key: int
    id: str
    name: str
    game: GameName
    created: str
    epoch: str
    world: str | None
    users: dict[str, str]
    term: int
    seq: int
    played: str


def table_id(name: str) -> str:
    """The name made safe for a path: `El Halcón Maltés` is `el-halcon-maltes`."""
    folded = unicodedata.normalize("NFKD", " ".join(name.split())).casefold()
    letters = "".join(char for char in folded if not unicodedata.combining(char))
    return re.sub(r"[^a-z0-9]+", "-", letters)[:64].strip("-") or f"table-{zlib.crc32(letters.encode()):08x}"


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise BadName(name)
    return name


def new_epoch() -> str:
    return secrets.token_hex(8)


def _table_row(row: list[Any]) -> TableRow:
    row[7] = msgspec.json.decode(row[7])
    return TableRow(*row)


def list_tables(db: Connection) -> list[TableRow]:
    """The most recently played come first."""
    return [_table_row(list(row)) for row in db.execute(f"{_SELECT} ORDER BY played DESC, key DESC")]


def table_names(db: Connection) -> dict[int, str]:
    """By key."""
    return dict(db.execute("SELECT key, name FROM tables WHERE status IN ('open', 'frozen')"))


def find_table(db: Connection, name: str) -> TableRow:
    """Find a table by its id, or by its name however that is typed."""
    row = db.execute(f"{_SELECT} AND id = ?", (table_id(name),)).fetchone()
    if row is None:
        raise NoSuchTable(name)
    return _table_row(list(row))


def add_table(db: Connection, name: str, state: State, created: str) -> TableRow:
    """Add a table, with a new epoch and no links."""
    name = tidy_name(name)
    added = db.execute(
        "INSERT INTO tables (id, name, game, created, epoch) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
        (table_id(name), name, state.game, created, new_epoch()),
    )
    if not added.rowcount:
        raise TableExists(table_id(name))
    table = find_table(db, name)
    write_objects(db, object_rows(table.key, state))
    return table


def create_table(data: Path, name: str, game: GameName) -> tuple[str, str]:
    """Make an empty table, and return its id and a GM's token."""
    with open_database(data) as db, transaction(db):
        table = add_table(db, name, new_state(game), now())
        return table.id, create_link(db, table.key, "gm")[1]


def save_world(db: Connection, table_key: int, world: str | None, users: dict[str, str]) -> None:
    names = msgspec.json.encode(users).decode()
    db.execute("UPDATE tables SET world = ?, users = ? WHERE key = ?", (world, names, table_key))


def save_term(db: Connection, table_key: int, term: int) -> None:
    db.execute("UPDATE tables SET term = max(term, ?) WHERE key = ?", (term, table_key))
