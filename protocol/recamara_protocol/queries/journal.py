"""Reading the journal."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Id, Output, Seq
from recamara_protocol.commands import AnyCommand
from recamara_protocol.events import Purpose
from recamara_protocol.frames import Entry, Topics
from recamara_protocol.queries.base import Query, Result


class History(Query, frozen=True):
    """The latest entries before `before` that the asker saw, narrowed to some topics or one character.

    With `text`, even an empty one, the whole log is searched at once for entries that have each of its words.
    """

    for_players = True
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    topics: Topics | None = None
    character: Id | None = None
    text: Annotated[str, Meta(max_length=200)] | None = None


class HistoryResult(Result, frozen=True):
    """Entries are oldest first. While `before` is not null, asking again with it may bring more."""

    entries: list[Entry]
    before: int | None


class PreviewUndo(Query, frozen=True):
    """What `undo` would take back or, given a `seq`, what that entry was."""

    seq: Seq | None = None


class AdjustableRoll(Output, frozen=True):
    """One character's roll in an entry, with the free `modifier` that it had."""

    character: str
    purpose: Purpose
    trait: str
    modifier: int


class PreviewUndoResult(Result, frozen=True):
    """`adjustable` lists the fields of `repeat` that this entry's `command` takes, and `rolls` its `modifiers`."""

    entry: Entry
    command: AnyCommand
    repeatable: bool
    adjustable: list[str]
    rolls: list[AdjustableRoll] = []


JournalQuery = History | PreviewUndo
