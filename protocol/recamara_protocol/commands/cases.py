"""Cases, with their places and clues. A `write_` command creates its object, or changes only the fields given."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import CharacterIds, Id, Ids, Input, Line, Name, Names, Text
from recamara_protocol.cases import MAX_FILE_PICTURES, CaseFiles, CaseText, Notes, Outline, SameAs, Tell, Title
from recamara_protocol.commands.base import Command
from recamara_protocol.pictures import PictureId


class NotesBase(Input, frozen=True):
    """The notes as their author found them. Only the difference is applied, so what others have written since stays."""

    gm_notes: Notes | UnsetType = UNSET


class ClueBase(NotesBase, frozen=True):
    """A clue's texts as their author found them."""

    markdown: Text | UnsetType = UNSET


class WriteCase(Command, frozen=True):
    """Create or change a case. `places` and `clues` put some of its own in another order; `people` is all of them."""

    case: Id
    title: Title | UnsetType = UNSET
    gm_notes: Notes | UnsetType = UNSET
    places: Ids = []
    clues: Ids = []
    people: CharacterIds | UnsetType = UNSET
    base: NotesBase | None = None


class DeleteCase(Command, frozen=True):
    """Remove a case, its places, its unfound clues and its hidden people. What players know stays, in no case."""

    case: Id


class CloseCase(Command, frozen=True):
    """Put away a case's clues, and those of its people that nobody plays."""

    case: Id


class ReopenCase(Command, frozen=True):
    """Bring back what closing a case put away."""

    case: Id


class WritePlace(Command, frozen=True):
    """Create or change a place. A new one needs its `case` and a `title`, and goes last.

    `people` is all who are there, and they join its case. `scene_uuid` ties it to a scene in Foundry, in place of any
    other that was tied to that one.
    """

    place: Id
    case: Id | None = None
    title: Line | UnsetType = UNSET
    gm_notes: Notes | UnsetType = UNSET
    base: NotesBase | None = None
    people: CharacterIds | UnsetType = UNSET
    scene_uuid: Id | UnsetType | None = UNSET


class SetScene(Command, frozen=True):
    """Say at which `place` the party is, or at none. Searches start there. No player is told."""

    place: Id | None


class DeletePlace(Command, frozen=True):
    """Remove a place. Its clues stay in the case."""

    place: Id


class WriteClue(Command, frozen=True):
    """Create or change a clue. `markdown` is what players read.

    `place_id` brings its case with it. `place` is free text, which in a case finds or makes the place of that title.
    Those whom it is `known_by` join its case.
    """

    clue: Id
    title: Title | UnsetType = UNSET
    markdown: Text | UnsetType = UNSET
    gm_notes: Notes | UnsetType = UNSET
    talents: Names | UnsetType = UNSET
    skill: Name | UnsetType | None = UNSET
    case: Id | UnsetType | None = UNSET
    place_id: Id | UnsetType | None = UNSET
    place: Line | UnsetType = UNSET
    base: ClueBase | None = None
    known_by: CharacterIds | UnsetType = UNSET


class PutAway(Command, frozen=True):
    """Take characters and clues out of the everyday lists, or bring them `back`. Nobody sees more or less for it."""

    characters: CharacterIds = []
    clues: Ids = []
    back: bool = False


class ImportCase(Command, frozen=True):
    """Create or update a case from its file. `pictures` has the ids of those that came with it, by file name.

    Without a `case`, it updates the one with the same title, if there is one. What players already have changes only
    with `tell`. It comes as one `text`, which may be `html`, or as `texts`. The `outline` is remembered for the next.
    """

    text: CaseText = ""
    pictures: Annotated[dict[Line, PictureId], Meta(max_length=MAX_FILE_PICTURES)] = {}
    case: Id | None = None
    tell: Tell = False
    same_as: SameAs = {}
    html: bool = False
    texts: CaseFiles = {}
    outline: Outline = {}


CaseCommand = (
    ImportCase
    | WriteCase
    | DeleteCase
    | CloseCase
    | ReopenCase
    | WritePlace
    | SetScene
    | DeletePlace
    | WriteClue
    | PutAway
)
