"""Backing up the whole database, and bringing tables back from a backup. Both work under a running server."""

import shutil
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import NamedTuple

from recamara.storage.database import (
    BACKUPS,
    DATABASE,
    backup_path,
    check_pages,
    connect,
    copy_database,
    migrate,
    open_database,
    read_format,
    reporting_damage,
    server_lock,
    transaction,
)
from recamara.storage.errors import Damaged
from recamara.storage.journal import read_entries, write_entries
from recamara.storage.states import read_state
from recamara.storage.tables import TableRow, add_table, find_table, list_tables, remove_table, save_term, save_world


class Restored(NamedTuple):
    """`previous` is where the data that was there before has been kept."""

    tables: list[TableRow]
    previous: Path | None


def back_up(data: Path, target: Path | None = None, reason: str = "backup") -> Path:
    """Copy the database to a new file, or into a folder, and return the file."""
    # A mistyped folder must fail here, and not give a nightly backup of nothing.
    (data / DATABASE).stat()
    with open_database(data) as db:
        check_pages(db, data / DATABASE)
        if target is None or target.is_dir():
            target = backup_path(target or data / BACKUPS, reason)
        copy_database(db, target)
    return target


def restore(data: Path, backup: Path, only: str | None = None) -> Restored:
    """Put back every table of a backup, or `only` one, each with a new epoch. Other tables stay as they are."""
    with TemporaryDirectory() as scratch:
        # An old backup is migrated, so work on a copy. One copied by hand may have its latest entries beside it.
        copy = Path(shutil.copyfile(backup, Path(scratch) / DATABASE))
        if Path(f"{backup}-wal").exists():
            shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        with reporting_damage(backup), closing(connect(copy)) as source:
            if read_format(source, backup) == 0:
                raise Damaged(backup)
            check_pages(source, backup)
            migrate(source)
            tables = list_tables(source) if only is None else [find_table(source, only)]
            previous = _keep_previous(data)
            with open_database(data) as db, transaction(db):
                present = {table.id: table for table in list_tables(db)}
                for table in tables:
                    _restore_table(source, table, db, present.get(table.id))
    return Restored(tables, previous)


def _keep_previous(data: Path) -> Path | None:
    if not (data / DATABASE).exists():
        return None
    try:
        return back_up(data, reason="before-restore")
    except Damaged:
        with server_lock(data):
            aside = backup_path(data / BACKUPS, "damaged")
            for suffix in ("-wal", "-shm", ""):
                if (file := data / f"{DATABASE}{suffix}").exists():
                    file.rename(f"{aside}{suffix}")
        return aside


def _restore_table(source: Connection, saved: TableRow, db: Connection, present: TableRow | None) -> None:
    # A table that still exists keeps today's links: one revoked since the backup must not come back to life.
    holder, key = (db, present.key) if present and present.created == saved.created else (source, saved.key)
    links = holder.execute("SELECT * FROM links WHERE table_key = ? ORDER BY rowid", (key,)).fetchall()
    if present:
        remove_table(db, present.key)
    table = add_table(db, saved.name, read_state(source, saved.key, saved.game), saved.created)
    save_world(db, table.key, saved.world, saved.users)
    save_term(db, table.key, max(saved.term, present.term if present else 0))
    write_entries(db, table.key, read_entries(source, saved.key))
    db.executemany(
        "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [(link, table.key, *rest) for link, _, *rest in links]
    )
