"""Backing up the whole database, and restoring or deleting tables with a safety copy. A server may be running."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from recamara.storage.checks import check_table, refusing, require
from recamara.storage.database import (
    DATABASE,
    check_pages,
    connect,
    copying,
    migrate,
    open_database,
    read_format,
    server_lock,
    transaction,
)
from recamara.storage.errors import Damaged
from recamara.storage.files import BACKUPS, backup_path
from recamara.storage.links import copy_links
from recamara.storage.maintenance import copy_hidden, freeze, hide, maintenance, show
from recamara.storage.schema import FIRST_WITH_CHECKSUM, FIRST_WITH_PICTURES, FORMAT, MIGRATIONS
from recamara.storage.tables import TableRow, find_table, list_tables, save_term

_SIGNATURE = b"SQLite format 3\0"
_SUMMED = ("tables", "objects", "entries", "links", "revoked_links")


class Restored(NamedTuple):
    """`previous` is where the data that was there before has been kept."""

    tables: list[TableRow]
    previous: Path | None


def back_up(data: Path, target: Path | None = None, reason: str = "backup") -> Path:
    """Copy the database to a new file, or into a folder, and return the file."""
    # A mistyped folder must fail here, and not give a nightly backup of nothing.
    (data / DATABASE).stat()
    with open_database(data) as db:
        if target is None or target.is_dir():
            target = backup_path(target or data / BACKUPS, reason)
        with copying(db, target) as copy:
            check_pages(copy, data / DATABASE)
            copy.execute("INSERT INTO checksum VALUES (?)", (_checksum(copy, FORMAT),))
    return target


def restore(data: Path, backup: Path, only: str | None = None) -> Restored:
    """Put back every table of a backup, or `only` one, each with a new epoch. Other tables stay as they are."""
    with _checked(backup, only) as (source, tables):
        in_use = (data / DATABASE).exists()
        previous = _set_aside_if_damaged(data) if in_use else None
        with open_database(data) as db, maintenance(data, db):
            replaced = {saved.id for saved in tables}
            freeze(db, [table for table in list_tables(db) if table.id in replaced])
            if in_use and not previous:
                previous = back_up(data, reason="before-restore")
            keys = [copy_hidden(source, saved, db) for saved in tables]
            with transaction(db):
                present = {table.id: table for table in list_tables(db)}
                for saved, key in zip(tables, keys, strict=True):
                    _put_in_place(source, saved, db, key, present.get(saved.id))
    return Restored(tables, previous)


def delete_table(data: Path, name: str) -> Path:
    """Returns a backup that has the table as it last was."""
    with open_database(data) as db, maintenance(data, db):
        table = find_table(db, name)
        freeze(db, [table])
        backup = back_up(data, reason="before-delete")
        with transaction(db):
            hide(db, table.key)
    return backup


def _checksum(db: Connection, found: int) -> str:
    """Of the rows and not of the file, which could not hold its own."""
    digest = hashlib.sha256()
    for name in (*_SUMMED, "pictures") if found >= FIRST_WITH_PICTURES else _SUMMED:
        for row in db.execute(f"SELECT * FROM {name} ORDER BY rowid"):
            digest.update(msgspec.msgpack.encode(row))
    return digest.hexdigest()


@contextmanager
def _checked(backup: Path, only: str | None) -> Iterator[tuple[Connection, list[TableRow]]]:
    """A copy of the backup in today's format, and the tables wanted from it, once all of it has proved sound."""
    _check_size(backup)
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(backup, Path(scratch) / DATABASE))
        # A database that was copied by hand may have its latest entries beside it.
        if Path(f"{backup}-wal").exists():
            shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        with refusing(Damaged(backup)):
            source = connect(copy)
        with closing(source):
            with refusing(Damaged(backup)):
                _check_file(source, read_format(source, backup))
                migrate(source)
                tables = list_tables(source) if only is None else [find_table(source, only)]
                for table in tables:
                    check_table(source, table)
            yield source, tables


def _check_size(backup: Path) -> None:
    """SQLite reads what is missing from a last page as zeros, and says nothing."""
    with backup.open("rb") as file:
        header = file.read(18)
    page = int.from_bytes(header[16:])
    if not header.startswith(_SIGNATURE) or not page or backup.stat().st_size % page:
        raise Damaged(backup)


def _check_file(source: Connection, found: int) -> None:
    with closing(connect(Path(":memory:"))) as model:
        for statement in (statement for migration in MIGRATIONS[:found] for statement in migration):
            model.execute(statement)
        require(found > 0 and _layout(model) <= _layout(source), "the layout is not that of its format")
    require(source.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",), "a page is damaged")
    if found >= FIRST_WITH_CHECKSUM:
        for (stored,) in source.execute("SELECT sha256 FROM checksum").fetchall():
            require(stored == _checksum(source, found), "the checksum does not match")


def _layout(db: Connection) -> set[tuple[object, ...]]:
    """Columns and not the SQL that made them, which SQLite's versions word differently."""
    return set(
        db.execute(
            """SELECT master.type, master.name, info.cid, info.name, info.type
            FROM sqlite_master AS master LEFT JOIN pragma_table_info(master.name) AS info"""
        )
    )


def _set_aside_if_damaged(data: Path) -> Path | None:
    try:
        with open_database(data) as db:
            check_pages(db, data / DATABASE)
    except Damaged:
        with server_lock(data):
            aside = backup_path(data / BACKUPS, "damaged")
            for suffix in ("-wal", "-shm", ""):
                if (file := data / f"{DATABASE}{suffix}").exists():
                    file.rename(f"{aside}{suffix}")
        return aside
    return None


def _put_in_place(source: Connection, saved: TableRow, db: Connection, key: int, present: TableRow | None) -> None:
    # A table that still exists keeps today's links: one revoked since the backup must not come back to life.
    if present and present.created == saved.created:
        copy_links(db, present.key, db, key)
    else:
        copy_links(source, saved.key, db, key)
    if present:
        save_term(db, key, present.term)
        hide(db, present.key)
    show(db, key, saved.name)
