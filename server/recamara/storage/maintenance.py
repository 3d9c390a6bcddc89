"""Adding, replacing and deleting whole tables while a server plays on.

A journal can be too long for one transaction, which would keep every other table waiting. So a table is written while
it is hidden, shown in one short transaction, and hidden again before it is deleted.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from recamara.storage.database import DATABASE, checkpoint_if_due, connect, file_lock, transaction
from recamara.storage.errors import TableExists
from recamara.storage.files import BACKUPS
from recamara.storage.journal import EntryRow, read_entries, write_entries
from recamara.storage.pictures import read_pictures, write_pictures
from recamara.storage.states import read_objects, write_objects
from recamara.storage.tables import TableRow, find_table, new_epoch, save_term, save_world, table_id

LOCK = "maintenance.lock"
WAIT_SECONDS = 600
BATCH_ROWS = 1_000
BATCH_PICTURES = 10
BATCH_BYTES = 2 * 2**20


@contextmanager
def maintenance(data: Path, db: Connection) -> Iterator[None]:
    """One job at a time, so whatever is hidden or frozen at its end is its own, or was left by one that was killed."""
    with file_lock(data / LOCK, WAIT_SECONDS):
        try:
            yield
        finally:
            # What cannot be cleared up now will be by the next job, or by the server.
            with suppress(sqlite3.DatabaseError):
                _clear_up(data, db)


def job_unfinished(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM tables WHERE status != 'open'").fetchone() is not None


def clear_up_after_crash(data: Path) -> None:
    """A job that is still running holds the lock, and is left alone."""
    with suppress(sqlite3.DatabaseError), file_lock(data / LOCK, wait=0), closing(connect(data / DATABASE)) as db:
        _clear_up(data, db)


def freeze(db: Connection, tables: Iterable[TableRow]) -> None:
    """Refuse their commands from now on, so that a copy taken next lacks none."""
    with transaction(db):
        db.executemany("UPDATE tables SET status = 'frozen' WHERE key = ?", [(table.key,) for table in tables])


def copy_hidden(source: Connection, saved: TableRow, db: Connection) -> int:
    """Copy a table from another database, with a new epoch and no links, and return its key here."""
    with transaction(db):
        added = db.execute(
            "INSERT INTO tables (id, name, game, created, epoch, status) VALUES (?, ?, ?, ?, ?, 'arriving')",
            (_hidden_id(), saved.name, saved.game, saved.created, new_epoch()),
        )
        key = added.lastrowid or 0
        save_world(db, key, saved.world, saved.users)
        save_term(db, key, saved.term)
        write_objects(db, [(key, *row) for row in read_objects(source, saved.key)])
    for batch in _batches(read_entries(source, saved.key)):
        with _brief_transaction(db):
            write_entries(db, key, batch)
    for picture in read_pictures(source, saved.key):
        with _brief_transaction(db):
            write_pictures(db, key, [picture])
    return key


def show(db: Connection, table_key: int, name: str) -> TableRow:
    sql = "UPDATE OR IGNORE tables SET id = ?, status = 'open' WHERE key = ?"
    if not db.execute(sql, (table_id(name), table_key)).rowcount:
        raise TableExists(table_id(name))
    return find_table(db, name)


def hide(db: Connection, table_key: int) -> None:
    """Its name is free at once, and losing its links closes its sockets. Its rows go when the job ends."""
    db.execute("UPDATE tables SET id = ?, status = 'leaving' WHERE key = ?", (_hidden_id(), table_key))
    db.execute("DELETE FROM links WHERE table_key = ?", (table_key,))


def _hidden_id() -> str:
    """No name gives an id with a tilde."""
    return f"~{secrets.token_hex(8)}"


def _clear_up(data: Path, db: Connection) -> None:
    for unfinished in (data / BACKUPS).glob("recamara-*-before-*.partial*"):
        with suppress(OSError):
            unfinished.unlink()
    # A table whose status has been damaged is opened too: only one that says so is deleted.
    db.execute("UPDATE tables SET status = 'open' WHERE status NOT IN ('open', 'arriving', 'leaving')")
    for (key,) in db.execute("SELECT key FROM tables WHERE status IN ('arriving', 'leaving')").fetchall():
        for rows, order, batch in (
            ("entries", "seq", BATCH_ROWS),
            ("log_index", "audience, seq", BATCH_ROWS),
            ("pictures", "id", BATCH_PICTURES),
        ):
            some = f"SELECT {order} FROM {rows} WHERE table_key = :key LIMIT {batch}"
            deleted = batch
            while deleted == batch:
                with _brief_transaction(db):
                    sql = f"DELETE FROM {rows} WHERE table_key = :key AND ({order}) IN ({some})"
                    deleted = db.execute(sql, {"key": key}).rowcount
        with transaction(db):
            db.execute("DELETE FROM tables WHERE key = ?", (key,))


def _batches(entries: Iterable[EntryRow]) -> Iterator[list[EntryRow]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.record)
        if len(batch) == BATCH_ROWS or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def _brief_transaction(db: Connection) -> Iterator[None]:
    """SQLite has no queue for its lock: a server only tries again now and then, so leave it free half of the time."""
    with transaction(db):
        locked = time.monotonic()
        yield
    checkpoint_if_due(db)
    time.sleep(time.monotonic() - locked)
