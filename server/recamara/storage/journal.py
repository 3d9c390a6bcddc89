"""The journal: one entry for each accepted command, with what each audience was told and what undo needs."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from recamara.games import decode_stored
from recamara.rules.model.character import Character
from recamara.storage.database import insert_rows
from recamara.storage.states import ObjectRow, write_objects
from recamara.table import Past, Record, Story, Views
from recamara_protocol.commands import AnyCommand


class EntryRow(NamedTuple):
    """`request` is the id that `sender` gave the command, and `digest` tells its body from any other.

    An everyday command's is empty: its record is small and holds it as it came, and few are ever sent twice.
    """

    seq: int
    at: str
    sender: str
    request: str
    digest: str
    status: str
    record: bytes


class Addition(msgspec.Struct, frozen=True):
    """A new entry with the objects that it changed. `marks` gives an earlier entry a new status."""

    table_key: int
    entry: EntryRow
    objects: list[ObjectRow]
    marks: tuple[int, str] | None


class Told(NamedTuple):
    seq: int
    at: str
    status: str
    stories: Views[Story]


class _Stories(msgspec.Struct):
    """The part of a record that history needs: the decoder skips the rest."""

    stories: Views[Story]


class _Command(msgspec.Struct):
    command: AnyCommand


decode_record = msgspec.json.Decoder(Record, dec_hook=decode_stored).decode
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_character = msgspec.json.Decoder(Character | None, dec_hook=decode_stored).decode
_decode_stories = msgspec.json.Decoder(_Stories).decode
_decode_views = msgspec.json.Decoder(Views[msgspec.Raw]).decode
_decode_story = msgspec.json.Decoder(Story).decode
_LARGE_RECORD = 2**20


def append_entries(db: Connection, additions: list[Addition]) -> None:
    """A table has one addition at most, since it plays one command at a time."""
    insert_rows(db, "INSERT INTO entries VALUES {}", [(each.table_key, *each.entry) for each in additions])
    write_objects(db, [row for each in additions for row in each.objects])
    for each in additions:
        if each.marks:
            seq, status = each.marks
            db.execute("UPDATE entries SET status = ? WHERE table_key = ? AND seq = ?", (status, each.table_key, seq))


def write_entries(db: Connection, table_key: int, entries: Iterable[EntryRow]) -> None:
    """Fill a new table's journal, one entry in memory at a time."""
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ((table_key, *entry) for entry in entries))


def find_request(db: Connection, table_key: int, sender: str, request: str) -> tuple[int, str] | None:
    """The seq and digest of the entry that this request has made already."""
    row: tuple[int, str] | None = db.execute(
        "SELECT seq, digest FROM entries WHERE table_key = ? AND sender = ? AND request = ?",
        (table_key, sender, request),
    ).fetchone()
    return row


def read_command(db: Connection, table_key: int, seq: int) -> AnyCommand:
    (record,) = db.execute("SELECT record FROM entries WHERE table_key = ? AND seq = ?", (table_key, seq)).fetchone()
    return msgspec.json.decode(record, type=_Command).command


def read_past(db: Connection, table_key: int, seq: int | None) -> tuple[Past, str] | None:
    """An entry and its time: that with this `seq` or, given none, the latest that can be undone."""
    column, value = ("status", "live") if seq is None else ("seq", seq)
    row = db.execute(
        f"SELECT seq, status, record, at FROM entries WHERE table_key = ? AND {column} = ? ORDER BY seq DESC LIMIT 1",
        (table_key, value),
    ).fetchone()
    return (Past(row[0], row[1], _decode_in_parts(row[2])), row[3]) if row else None


def _decode_in_parts(record: bytes) -> Record:
    """An entry that changed everyone keeps megabytes for undo, and no other thread runs during a call to a decoder."""
    fields = _decode_fields(record)
    before = _decode_fields(fields["before"])
    encoded = _decode_fields(before.pop("characters", b"{}"))
    characters = {key: _decode_character(body) for key, body in encoded.items()}
    rest = decode_record(msgspec.json.encode(fields | {"before": before}))
    return replace(rest, before=replace(rest.before, characters=characters))


def seq_before(db: Connection, table_key: int, up_to: int, entries: int, *, floor: int = 0) -> int:
    """The seq that comes before the last so many entries, not counting the silent ones, or `floor` if that is later."""
    row: tuple[int] | None = db.execute(
        "SELECT seq FROM entries WHERE table_key = ? AND seq > ? AND seq <= ? AND status != 'silent'"
        " ORDER BY seq DESC LIMIT 1 OFFSET ?",
        (table_key, floor, up_to, entries),
    ).fetchone()
    return row[0] if row else floor


def read_stories(db: Connection, table_key: int, after: int, up_to: int, *, silent: bool = False) -> Iterator[Told]:
    """Newest first, and read only as far as the caller goes. `silent` entries are left out unless asked for."""
    rows = db.execute(
        "SELECT seq, at, status, record FROM entries"
        " WHERE table_key = ? AND seq > ? AND seq <= ? AND (? OR status != 'silent') ORDER BY seq DESC",
        (table_key, after, up_to, silent),
    )
    for seq, at, status, record in rows:
        yield Told(seq, at, status, _stories_of(record))


def _stories_of(record: bytes) -> Views[Story]:
    """Those of a large record are decoded one by one, so that other threads run in between."""
    if len(record) < _LARGE_RECORD:
        return _decode_stories(record).stories
    views = _decode_views(_decode_fields(record)["stories"])
    private = {user: _decode_story(story) for user, story in views.private.items()}
    return Views(_decode_story(views.gm), _decode_story(views.public), private)


def read_entries(db: Connection, table_key: int) -> Iterator[EntryRow]:
    rows = db.execute(
        "SELECT seq, at, sender, request, digest, status, record FROM entries WHERE table_key = ? ORDER BY seq",
        (table_key,),
    )
    return map(EntryRow._make, rows)
