"""Clues and the searches for them, notes, and whom the table has met."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Id, Line, Name, PersonId
from recamara_protocol.cases import NoteText
from recamara_protocol.commands.base import Command, Few, OwnerCommand
from recamara_protocol.sheets import ClueSheet


class PutClue(Command, frozen=True):
    """Create or rewrite a clue, keeping who has found it."""

    clue: ClueSheet


class DeleteClue(Command, frozen=True):
    """Remove a clue from the casebook."""

    clue: Id


class GiveClue(Command, frozen=True):
    """Hand a clue to a character, and `also` to others, with no search.

    `with_talent` says that whoever has one of its talents found it by that.
    """

    character: CharacterId
    clue: Id
    also: Few = []
    with_talent: bool = False


class RevealClue(Command, frozen=True):
    """Give a clue to the whole table."""

    clue: Id


class ShowClue(Command, frozen=True):
    """Give a clue to some `characters` or, without that field, to the whole table, and open it on their screens."""

    clue: Id
    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=20)] | None = None


class Search(OwnerCommand, frozen=True):
    """Say where and how a character searches. Opens a `search` prompt for the GM."""

    text: Line


class ShareClue(OwnerCommand, frozen=True):
    """Show the whole table a clue that `character` has found."""

    clue: Id


class CoverTracks(OwnerCommand, frozen=True):
    """Record a talent used in reverse, to leave no evidence."""

    talent: Name
    text: Line = ""


class WriteNote(OwnerCommand, frozen=True):
    """Write or rewrite a character's note on a `clue` that they have, or on a `person`. With no `text` it is erased.

    A loose one is named by its id, as `note`. `base` is the text that the writer started from, so that what was
    written meanwhile stays. `base_shared` is whether it was shared then, so that a later choice stays too, and no line
    that was written in private is shared unseen. Undo passes over a note.
    """

    text: NoteText = ""
    clue: Id | None = None
    person: PersonId | None = None
    shared: bool = False
    note: Id | None = None
    base: NoteText | None = None
    base_shared: bool | None = None


class Meet(Command, frozen=True):
    """Put characters in the players' case file, as they are now. It does not put them in sight."""

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]


class ForgetPerson(Command, frozen=True):
    """Take someone out of the players' case file. Each note on them stays with its author."""

    person: PersonId


ClueCommand = (
    PutClue
    | DeleteClue
    | GiveClue
    | RevealClue
    | ShowClue
    | Search
    | ShareClue
    | CoverTracks
    | WriteNote
    | Meet
    | ForgetPerson
)
