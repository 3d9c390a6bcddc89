"""One table as a file, without its tokens: gzipped JSON lines, a heading, the journal, the pictures, a checksum."""

import gzip
import hashlib
import os
import re
import zlib
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import astuple

from recamara.storage.checks import check_table, refusing
from recamara.storage.damage import note_damage, require
from recamara.storage.database import DATABASE, open_database, transaction
from recamara.storage.errors import NewerFormat, NotAnExport, TableDamaged, TableExists
from recamara.storage.files import STEP_BYTES
from recamara.storage.journal import EntryRow, read_entries, write_entries
from recamara.storage.links import create_link
from recamara.storage.maintenance import copy_hidden, maintenance, scratch_folder, show
from recamara.storage.pictures import PictureRow, list_pictures, read_pictures, write_pictures
from recamara.storage.progress import counted, report
from recamara.storage.schema import FIRST_WITH_CHECKSUM, FORMAT
from recamara.storage.states import decode_state, object_rows, state_json, write_objects
from recamara.storage.tables import TableRow, add_table, find_table, list_tables, save_term, save_world, tidy_name
from recamara.storage.upgrades import upgrade_table
from recamara.table import new_state
from recamara_protocol.base import Seq

MAX_LINE_BYTES = 256 * 2**20
"""The longest line holds the whole state."""

_CHUNK = 2**20
_GZIP = 16 + zlib.MAX_WBITS
_STAMP = re.compile(rb'\s*{\s*"recamara_export"\s*:\s*(\d{1,9})')
_encode = msgspec.json.Encoder().encode


class _Heading(Struct):
    recamara_export: int
    name: str
    created: str
    world: str | None
    users: dict[str, str]
    term: Seq
    entries: Seq
    state: Raw
    pictures: Seq = 0


class _Line(Struct):
    seq: Seq
    at: str
    sender: str
    request: str
    digest: str
    status: str
    record: Raw


class _Picture(Struct):
    id: str
    player: str | None
    created: str
    media_type: str
    data: bytes


class _Ending(Struct):
    """`sha256` is that of all the lines before."""

    sha256: str


def export_name(table_id: str) -> str:
    return f"{table_id}-{date.today()}.recamara"


def write_export(data: Path, db: Connection, table: TableRow, write: Callable[[bytes], object]) -> None:
    """Call it in the transaction that found `table`, so that the state and the journal agree.

    A table that an import would refuse is not written. The state is never decoded or encoded whole: a thread that did
    so would keep the interpreter from the event loop.
    """
    try:
        with refusing(TableDamaged(table.name)):
            check_table(db, table)
    except TableDamaged:
        note_damage(data, [table.key])
        raise
    packer, digest = zlib.compressobj(wbits=_GZIP), hashlib.sha256()
    for text in _lines(db, table):
        digest.update(text)
        if packed := packer.compress(text):
            write(packed)
    write(packer.compress(_encode(_Ending(digest.hexdigest())) + b"\n") + packer.flush())


def _lines(db: Connection, table: TableRow) -> Iterator[bytes]:
    pictures = len(list_pictures(db, table.key))
    about = table.name, table.created, table.world, table.users, table.term, table.seq
    # The state goes in place of a zero byte, which JSON has nowhere else.
    before, after = _encode(_Heading(FORMAT, *about, Raw(b"\0"), pictures)).split(b"\0")
    yield before
    for piece in state_json(db, table.key, table.game):
        # Reading a state skips a field whose name is damaged, but an import decodes every letter.
        yield piece.decode(errors="replace").encode()
    yield after + b"\n"
    for entry in counted("copy_log", read_entries(db, table.key), table.seq):
        yield _encode(_Line(*entry[:-1], Raw(entry.record))) + b"\n"
    for picture in counted("copy_pictures", read_pictures(db, table.key), pictures):
        yield _encode(_Picture(*picture)) + b"\n"


def import_table(data: Path, path: Path, name: str | None = None) -> tuple[str, str]:
    """Add an exported table, whole or not at all, and return its id and a new GM's token."""
    name = tidy_name(name) if name else None
    with scratch_folder(data) as scratch, open_database(scratch) as source:
        source.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        with refusing(NotAnExport(path)), (scratch / DATABASE).open("r+b") as written, transaction(source):
            saved = _unpack(path, name, source, flush=lambda: os.fsync(written.fileno()))
            check_table(source, saved)
        with open_database(data) as db, maintenance(data, db):
            if any(table.id == saved.id for table in list_tables(db)):
                raise TableExists(saved.id)
            key = copy_hidden(source, saved, db)
            with transaction(db):
                return show(db, key, saved.name).id, create_link(db, key, "gm")[1]


def _unpack(path: Path, name: str | None, db: Connection, flush: Callable[[], None]) -> TableRow:
    """Put the file's table in `db`, in today's format, and `flush` it to the disk in steps."""
    try:
        with path.open("rb") as packed, gzip.GzipFile(fileobj=packed) as file:
            found = _read_format(file, path)
            digest, size = hashlib.sha256(), path.stat().st_size

            def read() -> bytearray:
                digest.update(line := _read_line(file))
                if file.tell() % STEP_BYTES < len(line):
                    flush()
                report("unpack", packed.tell() / size)
                return line

            heading = msgspec.json.decode(read(), type=_Heading)
            state = msgspec.json.decode(heading.state)
            table = add_table(db, name or heading.name, new_state(state["game"]), heading.created)
            save_world(db, table.key, heading.world, heading.users)
            save_term(db, table.key, heading.term)
            write_entries(db, table.key, _entries(read() for _ in range(heading.entries)))
            upgrade_table(db, table.key, state, found)
            write_objects(db, object_rows(table.key, decode_state(_encode(state))))
            pictures = (msgspec.json.decode(read(), type=_Picture) for _ in range(heading.pictures))
            write_pictures(db, table.key, (PictureRow(*astuple(picture)) for picture in pictures))
            if found >= FIRST_WITH_CHECKSUM:
                ending = msgspec.json.decode(_read_line(file), type=_Ending)
                require(ending.sha256 == digest.hexdigest(), "the checksum does not match")
            require(not file.read(1), "there is more after the end")
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise NotAnExport(path) from error
    return find_table(db, table.id)


def _read_format(file: gzip.GzipFile, path: Path) -> int:
    """From the first few bytes, so that a large file of another kind is never unpacked."""
    stamp = _STAMP.match(file.read(64))
    if not stamp:
        raise NotAnExport(path)
    if int(stamp[1]) > FORMAT:
        raise NewerFormat(path)
    file.rewind()
    return int(stamp[1])


def _read_line(file: gzip.GzipFile) -> bytearray:
    line = bytearray()
    while not line.endswith(b"\n") and (chunk := file.readline(_CHUNK)):
        line += chunk
        require(len(line) <= MAX_LINE_BYTES, "a line is too long")
    return line


def _entries(lines: Iterator[bytearray]) -> Iterator[EntryRow]:
    for seq, line in enumerate(map(msgspec.json.Decoder(_Line).decode, lines), start=1):
        require(line.seq == seq, f"entry {seq} is missing")
        yield EntryRow(seq, line.at, line.sender, line.request, line.digest, line.status, bytes(line.record))
