"""Bringing a table's stored JSON up to date. Opening, restoring and importing all come through here.

A new field with a default needs nothing. For any other change to what is stored, add a function to the step of the
format that is still unreleased. It is given plain JSON, and must not use today's structs, which will move on.
"""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection

import msgspec

from recamara.storage.upgrades import format_2, format_4
from recamara.storage.upgrades.steps import SINGLE_PARTS, EntryChange, Json, Upgrade

STEPS: dict[int, list[Upgrade]] = {2: format_2.STEP, 4: format_4.STEP}
"""By the format that each leads to."""

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, msgspec.DecodeError)
_ENTRIES_AT_A_TIME = 100


def upgrade_database(db: Connection, found: int) -> None:
    """Every table of a database that format `found` wrote."""
    for table_key, game in db.execute("SELECT key, game FROM tables").fetchall():
        state = _read_state(db, table_key, game)
        upgrade_table(db, table_key, state, found)
        upsert = "INSERT INTO objects VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body"
        db.executemany(upsert, ((table_key, *row) for row in _rows(state)))


def upgrade_table(db: Connection, table_key: int, state: Json, found: int) -> None:
    """Rewrites the table's journal, and changes `state` for the caller to store."""
    for number, step in sorted(STEPS.items()):
        if number > found:
            _rewrite_journal(db, table_key, [upgrade(state) for upgrade in step])
    db.execute("DELETE FROM log_index WHERE table_key = ?", (table_key,))


def _rewrite_journal(db: Connection, table_key: int, changes: list[EntryChange]) -> None:
    """A damaged entry stays as it is: it must not keep every table from opening."""
    update = "UPDATE entries SET status = ?, record = ? WHERE table_key = ? AND seq = ?"
    for seq, status, stored in _newest_first(db, table_key):
        with suppress(*_DAMAGE):
            entry = {"status": status, "record": msgspec.json.decode(stored)}
            for change in changes:
                change(entry)
            upgraded = entry["status"], msgspec.json.encode(entry["record"])
            if upgraded != (status, stored):
                db.execute(update, (*upgraded, table_key, seq))


def _newest_first(db: Connection, table_key: int) -> Iterator[tuple[int, str, bytes]]:
    page = "SELECT seq, status, record FROM entries WHERE table_key = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
    below = 2**62
    while rows := db.execute(page, (table_key, below, _ENTRIES_AT_A_TIME)).fetchall():
        yield from rows
        below = rows[-1][0]


def _read_state(db: Connection, table_key: int, game: str) -> Json:
    state: Json = {"game": game}
    rows = db.execute("SELECT part, id, body FROM objects WHERE table_key = ? ORDER BY rowid", (table_key,))
    for part, key, body in rows:
        holder = state if part in SINGLE_PARTS else state.setdefault(part, {})
        with suppress(*_DAMAGE):
            holder[key or part] = msgspec.json.decode(body)
    return state


def _rows(state: Json) -> Iterator[tuple[str, str, bytes]]:
    for part, value in state.items():
        if part != "game":
            objects = {"": value} if part in SINGLE_PARTS else value
            yield from ((part, key, msgspec.json.encode(body)) for key, body in objects.items())
