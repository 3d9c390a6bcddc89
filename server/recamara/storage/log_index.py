"""An index of the journal, so that the whole log can be searched without decoding it.

It only proposes entries: the caller judges each by what its reader was told. Commands never write to it. It catches up
when somebody reads the log, and whatever it has not reached is proposed whole.
"""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from recamara.storage.database import insert_rows
from recamara.storage.journal import Told, read_stories
from recamara.storage.search_terms import story_words
from recamara.table import Story, Viewer
from recamara_protocol.base import Topic

BATCH = 250
"""Entries indexed in one transaction. Fewer than this are quick enough to search without an index."""

IndexRow = tuple[int, str, int, str, str, str]


class Wanted(NamedTuple):
    """An entry with all of these words, any of these topics, and this character."""

    words: list[str]
    topics: frozenset[Topic] | None
    character: str | None


def indexed_up_to(db: Connection, table_key: int) -> int:
    sql = "SELECT max(seq) FROM log_index WHERE table_key = ? AND audience = 'gm'"
    return db.execute(sql, (table_key,)).fetchone()[0] or 0


def next_rows(db: Connection, table_key: int) -> list[IndexRow]:
    """The rows of the next batch. Each entry has one for the GM, even if empty, which marks how far the index goes."""
    done = indexed_up_to(db, table_key)
    batch = read_stories(db, table_key, done, done + BATCH, silent=True)
    return [row for told in batch for row in _rows(table_key, told)]


def add_rows(db: Connection, rows: list[IndexRow]) -> None:
    insert_rows(db, "INSERT OR IGNORE INTO log_index VALUES {}", sorted(rows))


def _rows(table_key: int, told: Told) -> Iterator[IndexRow]:
    stories = told.stories
    whole = _columns(stories.gm)
    yield table_key, "gm", told.seq, *whole
    others = {"public": stories.public} | {f"user:{user}": own for user, own in stories.private.items()}
    for audience, story in others.items():
        if story.events:
            yield table_key, audience, told.seq, *(whole if story == stories.gm else _columns(story))


def _columns(story: Story) -> tuple[str, str, str]:
    topics = dict.fromkeys(event.topic for event in story.events)
    return " ".join(topics), "".join(map(_delimited, story.names)), story_words(story)


def _delimited(character: str) -> str:
    return f"<{character}>"


def candidates(db: Connection, table_key: int, viewer: Viewer, wanted: Wanted, up_to: int) -> Iterator[Told]:
    """Every entry that may be wanted, newest first, and read only as far as the caller goes."""
    indexed = min(up_to, indexed_up_to(db, table_key))
    yield from read_stories(db, table_key, indexed, up_to)

    conditions = ["table_key = ? AND seq <= ?", *["instr(words, ?)"] * len(wanted.words)]
    values = [table_key, indexed, *wanted.words]
    if wanted.topics is not None:
        conditions.append(f"({' OR '.join(['instr(topics, ?)'] * len(wanted.topics)) or 'FALSE'})")
        values += wanted.topics
    if wanted.character is not None:
        conditions.append("instr(characters, ?)")
        values.append(_delimited(wanted.character))
    audiences = _audiences(viewer)
    select = f"SELECT seq FROM log_index WHERE audience = ? AND {' AND '.join(conditions)}"
    sql = f"{' UNION '.join([select] * len(audiences))} ORDER BY seq DESC"
    for (seq,) in db.execute(sql, [value for audience in audiences for value in (audience, *values)]):
        yield from read_stories(db, table_key, seq - 1, seq)


def _audiences(viewer: Viewer) -> list[str]:
    if viewer.role == "gm":
        return ["gm"]
    return ["public", f"user:{viewer.user}"] if viewer.role == "player" else ["public"]
