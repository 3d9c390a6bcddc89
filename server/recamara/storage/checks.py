"""Whether a saved table is whole: every record can be read, and nothing points at a character who is not there."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from sqlite3 import Connection, DatabaseError
from typing import Annotated, get_args

import msgspec

from recamara.rules.model.state import filled_collections
from recamara.storage.errors import StorageError
from recamara.storage.journal import decode_record
from recamara.storage.pictures import media_type_of, read_pictures
from recamara.storage.states import read_state
from recamara.storage.tables import MAX_NAME, TableRow
from recamara.table import Patch, Record, State, Status, Viewer, narrow, state_view
from recamara_protocol.base import Role, Seq, Topic
from recamara_protocol.errors import Refusal
from recamara_protocol.pictures import PictureId

_TOPICS = frozenset(get_args(Topic))
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, msgspec.DecodeError)
_MACHINE_TROUBLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")

_Heading = tuple[str, str, str | None, dict[str, str], Seq]
_Entry = tuple[int, datetime, str, str, str, Status, bytes]
_Picture = tuple[PictureId, str | None, Annotated[datetime, msgspec.Meta(tz=True)], str, bytes]
_Link = tuple[str, bytes, Role, str | None, str, str, int]


@contextmanager
def refusing(refusal: StorageError) -> Iterator[None]:
    """Whatever goes wrong while a file is read and checked is that file's fault, unless it is the disk's."""
    try:
        yield
    except (*_UNREADABLE, Refusal, DatabaseError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_MACHINE_TROUBLE):
            raise
        raise refusal from error


def check_table(db: Connection, table: TableRow) -> None:
    """Call it while `refusing`. It goes back through every state that undo could reach."""
    msgspec.convert((table.name, table.created, table.world, table.users, table.term), _Heading)
    require(0 < len(table.name) <= MAX_NAME, "the name does not fit")
    links = "SELECT id, token_hash, role, user, label, created, provisional FROM links WHERE table_key = ?"
    msgspec.convert(db.execute(links, (table.key,)).fetchall(), list[_Link])
    for picture in read_pictures(db, table.key):
        msgspec.convert(picture, _Picture)
        require(media_type_of(picture.data) == picture.media_type, "a picture is not of its type")

    state = read_state(db, table.key, table.game)
    _check_references(state)
    for viewer in (Viewer("gm"), Viewer("observer")):
        state_view(state, viewer)

    expected = table.seq
    entries = "SELECT seq, at, sender, request, digest, status, record FROM entries WHERE table_key = ?"
    for row in db.execute(f"{entries} ORDER BY seq DESC", (table.key,)):
        seq, *_, status, body = msgspec.convert(row, _Entry)
        require(seq == expected, f"entry {expected} is missing")
        expected -= 1
        record = decode_record(body)
        _check_stories(record)
        if status == "live":
            state = state.patched(record.before)
            if _moves_references(record.before):
                _check_references(state)
    require(expected == 0, "the first entries are missing")


def require(sound: bool, problem: str) -> None:
    if not sound:
        raise ValueError(problem)


def _check_stories(record: Record) -> None:
    """Narrowing a story looks up the name of everyone in it."""
    for story in (record.stories.gm, record.stories.public, *record.stories.private.values()):
        narrow(story, _TOPICS)


def _moves_references(patch: Patch) -> bool:
    others = any(not character or character.id != key for key, character in patch.characters.items())
    return bool(others or patch.encounter or patch.scene or filled_collections(patch).keys() - {"characters"})


def _check_references(state: State) -> None:
    kept = filled_collections(state).values()
    for objects in kept:
        require(all(each.id == key for key, each in objects.items()), "an object is kept under another's id")
    named = {finder for clue in state.clues.values() for finder in clue.found_by}
    named.update(who for clue in state.clues.values() for who in clue.known_by)
    named.update(who for place in state.places.values() for who in place.people)
    require(state.scene is None or state.scene in state.places, "the scene is at no place")
    named.update(who for prompt in state.prompts.values() for who in (prompt.character, prompt.opened_by))
    if encounter := state.encounter:
        require(encounter.current in (None, *encounter.order), "the turn is of nobody in the fight")
        require(set(encounter.still_to_act) <= set(encounter.order), "someone outside the fight is still to act")
        named.update(encounter.order)
    require(named <= state.characters.keys(), "a character is missing")
