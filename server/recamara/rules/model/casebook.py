"""Cases, their places and clues, the people whom the table has met, and the players' notes."""

from msgspec import Struct

from recamara.rules.model.character import Stored
from recamara_protocol.base import Condition
from recamara_protocol.cases import Element, HeadingKind
from recamara_protocol.sheets import SheetChanges


class Prose(Stored, frozen=True):
    """Markdown, with the elements that it comes to and the ids of its pictures, so that no view has to parse it."""

    markdown: str = ""
    elements: list[Element] = []
    pictures: list[str] = []

    @property
    def is_formatted(self) -> bool:
        """Whether it is more than paragraphs of plain text."""
        return any(
            block.kind != "paragraph" or any(part.kind not in ("text", "break") for part in block.children)
            for block in self.elements
        )


class Filed(Stored, frozen=True):
    """What a case's file last said of a character, so that the next one applies only what has changed in it."""

    heading: str
    sheet: SheetChanges
    waiting_portrait: str | None = None
    """The file's, while the GM has yet to let players have it. Being here keeps the picture in use."""


class Given(Stored, frozen=True):
    """What a case's file last said of the case or of a place, to tell its changes from those made in the casebook."""

    title: str
    notes: str = ""
    people: list[str] = []


class Wording(Stored, frozen=True):
    """What whoever finds a clue gets: its title, its place's, and its text in Markdown."""

    title: str = ""
    place: str = ""
    markdown: str = ""
    place_id: str | None = None


class GivenClue(Stored, frozen=True):
    """What a case's file last said of a clue.

    `taken` is the last wording that the clue took from a file. It lags until the GM lets players have the new one.
    """

    wording: Wording
    taken: Wording | None = None
    notes: str = ""
    talents: list[str] = []
    skill: str | None = None
    known_by: list[str] = []


class Case(Stored, frozen=True):
    id: str
    title: str
    notes: Prose = Prose()
    places: list[str] = []
    clues: list[str] = []
    people: list[str] = []
    investigators: list[str] = []
    """Characters that came with the case for the players to take, and that outlive it."""
    closed: bool = False
    put_away: list[str] = []
    """The people whom closing it put away, and reopening it brings back."""
    filed: dict[str, Filed] = {}
    """By character."""
    from_file: list[str] = []
    """The places and clues that came from its file, and that another file may therefore take away."""
    picture_names: dict[str, str] = {}
    """The ids of the pictures that came with its file, by file name, so that they need not come again."""
    given: Given | None = None
    dropped: list[str] = []
    """The people, places and clues that its file no longer has, and that had to stay."""
    typed: dict[str, list[str]] = {}
    """By id, what was made or written on at the table and came back in a file, such as an export, with the lines typed.

    None of it is the file's to take away.
    """
    outline: dict[str, HeadingKind] = {}
    """What the GM has said that the headings of its document are."""
    came_as: str = ""
    """The title that its document has until those are known, by which the next drop finds it."""


class Place(Stored, frozen=True):
    id: str
    case: str
    title: str
    notes: Prose = Prose()
    given: Given | None = None
    people: list[str] = []
    """Those of its case's people who are there."""
    scene_uuid: str | None = None
    """The scene in Foundry that stands for it."""


class Clue(Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    place: str = ""
    talents: list[str] = []
    skill: str | None = None
    found_by: list[str] = []
    shared: bool = False
    title: str = ""
    put_away: bool = False
    case: str | None = None
    place_id: str | None = None
    known_by: list[str] = []
    """The people who can tell it. If it is in a case, so are they."""

    @property
    def is_known(self) -> bool:
        return bool(self.found_by) or self.shared


class CluePage(Stored, frozen=True):
    """What is long in a clue, kept apart so that finding or putting away the clue does not write it again.

    A clue that was only ever given plain text has none.
    """

    id: str
    body: Prose = Prose()
    notes: Prose = Prose()
    given: GivenClue | None = None


class Note(Stored, frozen=True):
    """It is about either a `clue` or a `person`, and a character has one at most about each."""

    id: str
    character: str
    text: str
    clue: str | None = None
    person: str | None = None
    shared: bool = False
    by_gm: bool = False


class Person(Stored, frozen=True):
    """As they were last seen, under their character's id. It outlives that character.

    While the character is in sight, views show them as they are, and nothing here is kept up to date.
    """

    id: str
    name: str
    portrait: str | None = None
    condition: Condition = "fine"
    archived: bool = False
    case: str | None = None
    """The case that they were met in. Closing it is what archives them."""
