"""Whether a database and its tables are whole. Backing up, exporting, restoring and importing all ask here."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import reduce
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from traceback import clear_frames
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from recamara.rules.model.casebook import Prose
from recamara.storage.damage import UNREADABLE, require
from recamara.storage.database import connect
from recamara.storage.errors import Damaged, StorageError, TableDamaged
from recamara.storage.journal import StoredStatus, read_record
from recamara.storage.pictures import list_pictures, media_type_of, read_pictures
from recamara.storage.progress import counted, report
from recamara.storage.references import check_references
from recamara.storage.schema import FORMAT, MIGRATIONS
from recamara.storage.states import state_in_parts
from recamara.storage.tables import MAX_NAME, TableRow, list_tables
from recamara.table import Patch, State, Viewer, new_state, state_view
from recamara_protocol.base import Role, Seq
from recamara_protocol.errors import Refusal
from recamara_protocol.pictures import PictureId

_MACHINE_TROUBLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")

_Heading = tuple[str, str, str | None, dict[str, str], Seq]
_Entry = tuple[datetime, str, str, str, StoredStatus, bytes]
_Picture = tuple[PictureId, str | None, Annotated[datetime, msgspec.Meta(tz=True)], str, bytes]
_Link = tuple[str, bytes, Role, str | None, str, str, int]


class Faults(NamedTuple):
    """What a table can do without, and cannot be read: entries by seq, pictures by id and links by row."""

    entries: list[int]
    pictures: list[str]
    links: list[int]


@contextmanager
def refusing(refusal: StorageError) -> Iterator[None]:
    """Whatever goes wrong while a file is read and checked is that file's fault, unless it is the disk's."""
    try:
        yield
    except (*UNREADABLE, Refusal, DatabaseError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_MACHINE_TROUBLE):
            raise
        # A cursor left in one of its frames would keep the file open, and Windows from deleting it.
        clear_frames(error.__traceback__)
        raise refusal from error


def find_damage(db: Connection, path: Path) -> dict[int, TableDamaged]:
    """By table key. Raises `Damaged` if the fault is the whole file's."""
    with refusing(Damaged(path)):
        check_layout(db, FORMAT)
        require(is_intact(db), "a page or an index is damaged")
        tables = list_tables(db)
    found = {}
    for table in tables:
        try:
            with refusing(TableDamaged(table.name)):
                check_table(db, table)
        except TableDamaged as damage:
            found[table.key] = damage
    return found


def is_sound(db: Connection, path: Path) -> bool:
    try:
        return not find_damage(db, path)
    except Damaged:
        return False


def check_layout(db: Connection, found: int) -> None:
    with closing(connect(Path(":memory:"))) as model:
        for statement in (statement for migration in MIGRATIONS[:found] for statement in migration):
            model.execute(statement)
        require(found > 0 and _layout(model) <= _layout(db), "the layout is not that of its format")


def _layout(db: Connection) -> set[tuple[object, ...]]:
    """Columns and not the SQL that made them, which SQLite's versions word differently."""
    return set(
        db.execute(
            """SELECT master.type, master.name, info.cid, info.name, info.type
            FROM sqlite_master AS master LEFT JOIN pragma_table_info(master.name) AS info"""
        )
    )


def is_intact(db: Connection) -> bool:
    """Whether every page is well formed, and every index agrees with its rows."""
    report("check_file")
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def check_table(db: Connection, table: TableRow) -> None:
    """Call it while `refusing`."""
    require(not any(find_faults(db, table)), "a record cannot be read")


def find_faults(db: Connection, table: TableRow) -> Faults:
    """Call it while `refusing`: it raises for damage to what the table cannot do without."""
    report("check_log", 0)
    msgspec.convert((table.name, table.created, table.world, table.users, table.term), _Heading)
    require(0 < len(table.name) <= MAX_NAME, "the name does not fit")
    state = reduce(State.patched, map(_without_prose, state_in_parts(db, table.key)), new_state(table.game))
    check_references(state)
    for viewer in (Viewer("gm"), Viewer("observer")):
        state_view(state, viewer)

    faults = Faults(_faulty_entries(db, table, state), [], [])
    for picture in counted("check_pictures", read_pictures(db, table.key), len(list_pictures(db, table.key))):
        try:
            msgspec.convert(picture, _Picture)
            require(media_type_of(picture.data) == picture.media_type, "a picture is not of its type")
        except (*UNREADABLE, Refusal):
            faults.pictures.append(picture.id)
    links = "SELECT rowid, id, token_hash, role, user, label, created, provisional FROM links WHERE table_key = ?"
    for rowid, *link in db.execute(links, (table.key,)).fetchall():
        try:
            msgspec.convert(link, _Link)
        except UNREADABLE:
            faults.links.append(rowid)
    return faults


def _without_prose(patch: Patch) -> Patch:
    """Decoding it was its check, and it is most of what a large state would take in memory."""
    blank = Prose()
    return replace(
        patch,
        cases={key: case and replace(case, notes=blank) for key, case in patch.cases.items()},
        places={key: place and replace(place, notes=blank) for key, place in patch.places.items()},
        clue_pages={key: page and replace(page, body=blank, notes=blank) for key, page in patch.clue_pages.items()},
    )


def _faulty_entries(db: Connection, table: TableRow, state: State) -> list[int]:
    """It goes back through the states that undo could reach, as far as the first gap. Past one, undo checks each."""
    faulty, expected, unbroken = [], table.seq, True
    entries = "SELECT seq, at, sender, request, digest, status, record FROM entries WHERE table_key = ?"
    for seq, *row in counted("check_log", db.execute(f"{entries} ORDER BY seq DESC", (table.key,)), table.seq):
        require(seq == expected, f"entry {expected} is missing")
        expected -= 1
        try:
            *_, status, body = msgspec.convert(row, _Entry)
            require(b"\n" not in body, "a record would break an export's line")
            record = read_record(body)
            if status == "live" and unbroken:
                state = state.patched(record.before)
                check_references(state, just=record.before)
        except UNREADABLE:
            faulty.append(seq)
            unbroken = False
        else:
            unbroken = unbroken and status != "lost"
    require(expected == 0, "the first entries are missing")
    return faulty[::-1]
