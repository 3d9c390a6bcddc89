"""Adding, replacing and deleting whole tables while a server plays on.

A journal can be too long for one transaction, which would keep every other table waiting. So a table is written while
it is hidden, shown in one short transaction, and hidden again before it is deleted.
"""

import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from recamara.storage.database import DATABASE, checkpoint, connect, file_lock, transaction
from recamara.storage.errors import TableExists
from recamara.storage.files import BACKUPS, empty_steadily
from recamara.storage.journal import read_entries, write_entries
from recamara.storage.pictures import list_pictures, read_pictures, write_pictures
from recamara.storage.progress import counted, report
from recamara.storage.states import read_objects, write_objects
from recamara.storage.tables import TableRow, find_table, new_epoch, save_term, save_world, table_id

T = TypeVar("T")

LOCK = "maintenance.lock"
SCRATCH = "recamara-scratch"
SCRATCH_LOCK = "scratch.lock"
WAIT_SECONDS = 600
BATCH_ROWS = 1_000
BATCH_PICTURES = 3
BATCH_BYTES = 2**20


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


@contextmanager
def scratch_folder(data: Path, wait: float = WAIT_SECONDS) -> Iterator[Path]:
    """An empty folder for one job at a time. The system's own may be in memory, and would keep a killed job's files."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file_lock(data / SCRATCH_LOCK, wait):
        shutil.rmtree(folder := data / SCRATCH, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
        finally:
            with suppress(OSError):
                empty_steadily(folder / DATABASE)
            shutil.rmtree(folder, ignore_errors=True)


def job_unfinished(data: Path, db: Connection) -> bool:
    return (data / SCRATCH).exists() or bool(db.execute("SELECT 1 FROM tables WHERE status != 'open'").fetchone())


def clear_up_after_crash(data: Path) -> None:
    """A job that is still running holds the lock, and is left alone."""
    with suppress(sqlite3.DatabaseError), file_lock(data / LOCK, wait=0), closing(connect(data / DATABASE)) as db:
        _clear_up(data, db)
    if (data / SCRATCH).exists():
        with suppress(sqlite3.DatabaseError, OSError), scratch_folder(data, wait=0):
            pass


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
    for objects in _batches(read_objects(source, saved.key), lambda row: row[-1]):
        with _brief_transaction(db):
            write_objects(db, [(key, part, name, body) for part, name, body in objects])
    for entries in _batches(counted("copy_log", read_entries(source, saved.key), saved.seq), lambda row: row.record):
        with _brief_transaction(db):
            write_entries(db, key, entries)
    pictures = counted("copy_pictures", read_pictures(source, saved.key), len(list_pictures(source, saved.key)))
    for some in _batches(pictures, lambda row: row.data):
        with _brief_transaction(db):
            write_pictures(db, key, some)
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
        report("clear_up")
        for rows, order, batch in (
            ("objects", "part, id", BATCH_ROWS),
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


def _batches(rows: Iterable[T], body: Callable[[T], bytes]) -> Iterator[list[T]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(body(row))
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
    time.sleep(time.monotonic() - locked)
    locked = time.monotonic()
    checkpoint(db)  # Now, while there is little to copy.
    time.sleep(time.monotonic() - locked)
