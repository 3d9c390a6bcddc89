"""Backing up the whole database, and restoring, deleting or repairing tables with a safety copy, served or not."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

import msgspec

from recamara.storage.checks import Faults, check_layout, check_table, find_damage, find_faults, is_intact, refusing
from recamara.storage.damage import damaged_tables, forget_damage, note_damage, require
from recamara.storage.database import (
    DATABASE,
    connect,
    copying,
    migrate,
    open_database,
    read_format,
    server_lock,
    transaction,
)
from recamara.storage.errors import BackupOfDamage, BeyondRepair, Damaged, TableDamaged
from recamara.storage.files import BACKUPS, STEP_BYTES, backup_path, marked_damaged, steady_writer
from recamara.storage.links import copy_links
from recamara.storage.maintenance import copy_hidden, freeze, hide, maintenance, scratch_folder, show
from recamara.storage.mending import rebuild_journal_index, set_aside
from recamara.storage.progress import report
from recamara.storage.schema import FIRST_WITH_CHECKSUM, FIRST_WITH_PICTURES, FORMAT
from recamara.storage.tables import TableRow, find_table, list_tables, save_term

_SIGNATURE = b"SQLite format 3\0"
_SUMMED = ("tables", "objects", "entries", "links", "revoked_links")


class Restored(NamedTuple):
    """`previous` is where the data that was there before has been kept."""

    tables: list[TableRow]
    previous: Path | None
    set_aside: dict[str, Faults]


class Repaired(NamedTuple):
    """What was set aside, by table name, and the safety copy that still has it. A sound database needs no copy."""

    set_aside: dict[str, Faults]
    previous: Path | None


def back_up(data: Path, target: Path | None = None, reason: str = "backup", *, keep_damaged: bool = False) -> Path:
    """Copy the database to a new file, or into a folder, and return the file. It raises unless that can be restored.

    With `keep_damaged`, it then leaves the copy under a name that says so.
    """
    # A mistyped folder must fail here, and not give a nightly backup of nothing.
    (data / DATABASE).stat()
    with open_database(data) as db:
        if target is None or target.is_dir():
            target = backup_path(target or data / BACKUPS, reason)
        _copy(data, db, target, keep_damaged=keep_damaged)
    return target


def restore(data: Path, backup: Path, only: str | None = None, *, repairing: bool = False) -> Restored:
    """Put back every table of a backup, or `only` one, each with a new epoch. Other tables stay as they are."""
    with _checked(data, backup, only, repairing) as (source, tables, faults):
        in_use = (data / DATABASE).exists()
        previous = _set_aside_if_damaged(data) if in_use else None
        with open_database(data) as db, maintenance(data, db):
            replaced = {saved.id for saved in tables}
            freeze(db, [table for table in list_tables(db) if table.id in replaced])
            if in_use and not previous:
                previous = _safety_copy(data, db, "before-restore")
            keys = [copy_hidden(source, saved, db) for saved in tables]
            with transaction(db):
                present = {table.id: table for table in list_tables(db)}
                for saved, key in zip(tables, keys, strict=True):
                    _put_in_place(source, saved, db, key, present.get(saved.id))
            forget_damage(data, [table.key for table in present.values() if table.id in replaced])
    return Restored(tables, previous, faults)


def delete_table(data: Path, name: str) -> Path:
    """Returns a backup that has the table as it last was."""
    with open_database(data) as db, maintenance(data, db):
        table = find_table(db, name)
        freeze(db, [table])
        backup = _safety_copy(data, db, "before-delete")
        with transaction(db):
            hide(db, table.key)
        forget_damage(data, [table.key])
    return backup


def repair(data: Path, only: str | None = None) -> Repaired:
    """Set aside what cannot be read in every table, or `only` one, all at once. The state stays, and play goes on."""
    (path := data / DATABASE).stat()
    with open_database(data) as db, maintenance(data, db):
        with refusing(BeyondRepair(path)), transaction(db, "DEFERRED"):
            check_layout(db, FORMAT)
            intact = is_intact(db)
            tables = list_tables(db) if only is None else [find_table(db, only)]
            found = [(table, _faults_of(db, table)) for table in tables]
        faulty = [(table, faults) for table, faults in found if any(faults)]
        previous = None
        if faulty or not intact:
            previous = _safety_copy(data, db, "before-repair")
            try:
                with refusing(BeyondRepair(path)), transaction(db):
                    if not intact:
                        rebuild_journal_index(db)
                    for table, faults in faulty:
                        set_aside(db, table.key, faults)
            except BeyondRepair:
                previous.unlink()  # Nothing has changed, and trying again must not fill the disk.
                raise
        forget_damage(data, [table.key for table in tables] if intact else damaged_tables(data))
    return Repaired({table.name: faults for table, faults in faulty}, previous)


def _faults_of(db: Connection, table: TableRow) -> Faults:
    with refusing(BeyondRepair(table.name)):
        return find_faults(db, table)


def _safety_copy(data: Path, db: Connection, reason: str) -> Path:
    """It is made whatever is wrong with the data."""
    target = backup_path(data / BACKUPS, reason)
    try:
        _copy(data, db, target, keep_damaged=True)
    except (Damaged, TableDamaged):
        if not (target := marked_damaged(target)).exists():
            raise
    return target


def _copy(data: Path, db: Connection, target: Path, *, keep_damaged: bool) -> None:
    """Only a copy that a restore would take ever has the name `target`."""
    with copying(db, target) as copy:
        try:
            _seal(data, copy)
        except (Damaged, TableDamaged):
            if keep_damaged:
                with copying(copy, marked_damaged(target)):
                    pass
            raise


def _seal(data: Path, copy: Connection) -> None:
    """Give a copy its checksum, put it through a restore's checks, and note which tables fail them."""
    suspected = damaged_tables(data)
    try:
        with refusing(Damaged(data / DATABASE)):
            copy.execute("INSERT INTO checksum VALUES (?)", (_checksum(copy, FORMAT),))
        damage = find_damage(copy, data / DATABASE)
    except Damaged:
        with suppress(DatabaseError):
            note_damage(data, [key for (key,) in copy.execute("SELECT key FROM tables").fetchall()])
        raise
    note_damage(data, damage)
    forget_damage(data, suspected - damage.keys())
    if damage:
        raise next(iter(damage.values()))


def _checksum(db: Connection, found: int) -> str:
    """Of the rows and not of the file, which could not hold its own."""
    report("check_file")
    digest = hashlib.sha256()
    for name in (*_SUMMED, "pictures") if found >= FIRST_WITH_PICTURES else _SUMMED:
        for row in db.execute(f"SELECT * FROM {name} ORDER BY rowid"):
            digest.update(msgspec.msgpack.encode(row))
    return digest.hexdigest()


@contextmanager
def _checked(
    data: Path, backup: Path, only: str | None, repairing: bool
) -> Iterator[tuple[Connection, list[TableRow], dict[str, Faults]]]:
    """A copy of the backup in today's format, and the tables wanted from it, once all of it has proved sound."""
    _check_size(backup)
    with scratch_folder(data) as scratch:
        _copy_file(backup, copy := scratch / DATABASE)
        # A database that was copied by hand may have its latest entries beside it.
        if Path(f"{backup}-wal").exists():
            shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        with refusing(Damaged(backup)):
            source = connect(copy)
        with closing(source):
            with refusing(Damaged(backup)):
                _check_file(source, read_format(source, backup), repairing)
                migrate(source)
                tables = list_tables(source) if only is None else [find_table(source, only)]
                found = {table.name: find_faults(source, table) for table in tables}
                faulty = {name: faults for name, faults in found.items() if any(faults)}
                if faulty and not repairing:
                    raise BackupOfDamage(backup)
                for table in tables:
                    if table.name in faulty:
                        set_aside(source, table.key, faulty[table.name])
                        check_table(source, table)
            yield source, tables, faulty


def _copy_file(backup: Path, copy: Path) -> None:
    size = backup.stat().st_size
    with backup.open("rb") as file, steady_writer(copy) as write:
        while piece := file.read(STEP_BYTES):
            write(piece)
            report("unpack", file.tell() / size)


def _check_size(backup: Path) -> None:
    """SQLite reads what is missing from a last page as zeros, and says nothing."""
    with backup.open("rb") as file:
        header = file.read(18)
    page = int.from_bytes(header[16:])
    if not header.startswith(_SIGNATURE) or not page or backup.stat().st_size % page:
        raise Damaged(backup)


def _check_file(source: Connection, found: int, repairing: bool) -> None:
    check_layout(source, found)
    if not is_intact(source):
        require(repairing, "a page or an index is damaged")
        rebuild_journal_index(source)
    if found >= FIRST_WITH_CHECKSUM:
        for (stored,) in source.execute("SELECT sha256 FROM checksum").fetchall():
            require(stored == _checksum(source, found), "the checksum does not match")


def _set_aside_if_damaged(data: Path) -> Path | None:
    try:
        with open_database(data) as db, refusing(Damaged(data / DATABASE)):
            # Rows that do not match their index can be neither replaced nor deleted.
            if not is_intact(db):
                with transaction(db):
                    rebuild_journal_index(db)
    except Damaged:
        with server_lock(data):
            aside = backup_path(data / BACKUPS, "damaged")
            for suffix in ("-wal", "-shm", ""):
                if (file := data / f"{DATABASE}{suffix}").exists():
                    file.rename(f"{aside}{suffix}")
            forget_damage(data, damaged_tables(data))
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
