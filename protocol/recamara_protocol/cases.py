"""The casebook as it is shown: cases, places, the pages of clues, and the notes that players keep."""

from typing import Annotated, Literal

from msgspec import Meta

from recamara_protocol.base import Id, Line, Output

MAX_NOTES = 20_000
MAX_FILE_LENGTH = 800_000
MAX_FILE_BYTES = 1_000_000
"""Of a case file as JSON: what a frame has room for beside the names of its pictures."""
MAX_FILE_PICTURES = 200
MAX_FILES = 300
MAX_HEADINGS = 2_000
MAX_OUTLINE = 2 * MAX_HEADINGS

CaseText = Annotated[str, Meta(max_length=MAX_FILE_LENGTH)]
CaseFiles = Annotated[dict[Line, CaseText], Meta(max_length=MAX_FILES)]
"""Texts by their paths. Together they are no longer than one may be."""
HeadingKind = Literal["case", "place", "people", "investigators", "person", "clue", "notes", "part"]
"""A `part` is read with the person or the clue that it is under. `notes` are only ever the GM's."""
Outline = Annotated[dict[Id, HeadingKind], Meta(max_length=MAX_OUTLINE)]
"""What the GM says that headings are, by the `key` that a preview gives each. `KEY/*` is all those right under it."""
ALL_UNDER = "/*"
TOP = "top"
"""The key of what every heading is under."""
Tell = bool | Annotated[list[Id], Meta(max_length=1_500)]
"""Which of a file's changes to what players already have are applied: all, none, or those to these ids."""
SameAs = Annotated[dict[Id, Id | None], Meta(max_length=1_000)]
"""By the `key` that a preview gives one of a file's people or clues: the id of what it is, or null if it is new."""
Title = Annotated[str, Meta(max_length=200)]
Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
"""The GM's Markdown. In any Markdown a picture of the table's is `![what it shows](ID)`."""

ElementKind = Literal[
    "paragraph",
    "heading",
    "quote",
    "bullets",
    "numbers",
    "item",
    "rule",
    "typed",
    "strong",
    "emphasis",
    "struck",
    "code",
    "break",
    "picture",
    "text",
    "link",
    "table",
    "row",
    "cell",
]

MAX_NOTE_LENGTH = 2_000
NoteText = Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]


class Element(Output, frozen=True):
    """A piece of formatted text. `text`, `code` and `typed` (a block of code) have a `text`, and the rest `children`.

    A `picture` has its id in `picture`, and what it shows in `text`. A list of `numbers` counts from `start`.

    Only the GM's notes have a `link`, which shows its `text` and is to a `name`; a `table`, whose first `row` is its
    head; and, on a `quote` that is for reading `aloud`, the plain words that players may hear.
    """

    kind: ElementKind
    text: str = ""
    children: "list[Element]" = []
    picture: str | None = None
    start: int = 1
    name: str = ""
    aloud: str = ""


class CaseView(Output, frozen=True):
    """For the GM alone. `places`, `clues` and `people` are ids, in order. `notes` is `gm_notes`, formatted."""

    id: str
    title: str
    places: list[str]
    clues: list[str]
    people: list[str]
    closed: bool = False
    gm_notes: str = ""
    notes: list[Element] = []


class PlaceView(Output, frozen=True):
    """For the GM alone. `notes` is `gm_notes`, formatted."""

    id: str
    case: str
    title: str
    gm_notes: str = ""
    notes: list[Element] = []
    people: list[str] = []
    scene_uuid: str | None = None


class CluePageView(Output, frozen=True):
    """What is long in a clue. `body` is what players read, for whoever has the clue. The rest is for the GM.

    `markdown` is the source of `body`, and `gm_notes` that of `notes`. A clue with no page is just its `text`.
    """

    id: str
    body: list[Element]
    markdown: str = ""
    gm_notes: str = ""
    notes: list[Element] = []


class NoteView(Output, frozen=True):
    """What `character` has noted, as plain text, about a `clue` or a `person`.

    The GM and the character's owners read it. Once `shared`, so does each player who knows of its subject, and
    `character` is empty if they cannot see the author. A note with neither subject is loose: its subject is gone.
    """

    id: str
    character: str
    text: str
    clue: str | None = None
    person: str | None = None
    shared: bool = False
