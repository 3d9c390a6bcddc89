"""The journal: one entry for each accepted command, with what each audience was told and what undo needs."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from recamara.games import decode_stored
from recamara.rules.model.character import Character
from recamara.rules.model.state import filled_collections
from recamara.storage.damage import UNREADABLE, pass_over, require
from recamara.storage.database import insert_rows
from recamara.storage.references import check_references
from recamara.storage.states import ObjectRow, write_objects
from recamara.table import Past, Record, State, Status, Story, Views
from recamara.table.marks import anyone_named
from recamara_protocol.commands import AnyCommand

StoredStatus = Literal[Status, "lost"]
"""A `lost` entry stands in for one that a repair has set aside. It tells nothing, and undo passes over it."""
_STATUSES = frozenset(get_args(StoredStatus))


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


_decode_record = msgspec.json.Decoder(Record, dec_hook=decode_stored).decode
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


def read_past(db: Connection, table_key: int, seq: int | None, state: State) -> tuple[Past, str] | None:
    """An entry and its time: that with this `seq` or, given none, the latest that can be undone from `state`.

    A damaged entry is passed over. What it did stays done, so undo ends at an entry that does not fit with that.
    """
    column, value = ("status", "live") if seq is None else ("seq", seq)
    sql = f"SELECT seq, status, record, at FROM entries WHERE table_key = ? AND {column} = ? ORDER BY seq DESC"
    for found, status, body, at in db.execute(sql, (table_key, value)):
        try:
            past = Past(found, status, read_record(body))
        except UNREADABLE:
            pass_over(table_key)
        else:
            return (past, at) if status != "lost" and (seq is not None or _fits(db, table_key, past, state)) else None
    return None


def _fits(db: Connection, table_key: int, past: Past, state: State) -> bool:
    later = "SELECT DISTINCT status FROM entries WHERE table_key = ? AND seq > ?"
    if {status for (status,) in db.execute(later, (table_key, past.seq))} <= _STATUSES - {"live", "lost"}:
        return True
    try:
        check_references(state.patched(past.record.before))
    except UNREADABLE:
        return False
    return True


def read_record(body: bytes) -> Record:
    """Raises one of `UNREADABLE` if it is damaged."""
    record = _decode_record(body) if len(body) < _LARGE_RECORD else _decode_in_parts(body)
    _check_names(record.stories)
    for objects in filled_collections(record.before).values():
        require(all(each is None or each.id == key for key, each in objects.items()), "an object has another's id")
    return record


def _decode_in_parts(record: bytes) -> Record:
    """An entry that changed everyone keeps megabytes for undo, and no other thread runs during a call to a decoder."""
    fields = _decode_fields(record)
    before = _decode_fields(fields["before"])
    encoded = _decode_fields(before.pop("characters", b"{}"))
    characters = {key: _decode_character(body) for key, body in encoded.items()}
    told = _stories_of(record)
    rest = _decode_record(msgspec.json.encode(fields | {"before": before, "stories": Views(Story(), Story())}))
    return replace(rest, stories=told, before=replace(rest.before, characters=characters))


def seq_before(db: Connection, table_key: int, up_to: int, entries: int, *, floor: int = 0) -> int:
    """The seq that comes before the last so many entries, not counting the silent ones, or `floor` if that is later."""
    row: tuple[int] | None = db.execute(
        "SELECT seq FROM entries WHERE table_key = ? AND seq > ? AND seq <= ? AND status != 'silent'"
        " ORDER BY seq DESC LIMIT 1 OFFSET ?",
        (table_key, floor, up_to, entries),
    ).fetchone()
    return row[0] if row else floor


def read_stories(db: Connection, table_key: int, after: int, up_to: int, *, silent: bool = False) -> Iterator[Told]:
    """Newest first, and read only as far as the caller goes. `silent` entries are left out unless asked for.

    A damaged entry is passed over.
    """
    rows = db.execute(
        "SELECT seq, at, status, record FROM entries"
        " WHERE table_key = ? AND seq > ? AND seq <= ? AND (? OR status != 'silent') ORDER BY seq DESC",
        (table_key, after, up_to, silent),
    )
    for seq, at, status, record in rows:
        try:
            datetime.fromisoformat(at)
            require(status in _STATUSES, "the status is unknown")
            _check_names(stories := _stories_of(record))
        except UNREADABLE:
            pass_over(table_key)
        else:
            yield Told(seq, at, status, stories)


def _check_names(stories: Views[Story]) -> None:
    for story in (stories.gm, stories.public, *stories.private.values()):
        require(story.names.keys() >= set(anyone_named(story.events)), "someone in a story has no name")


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
