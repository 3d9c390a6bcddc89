"""Case files, and who can find which clue with no roll."""

from typing import Annotated, Literal

from msgspec import Meta

from recamara_protocol.base import CharacterId, CharacterIds, Id, Language, Line, Output, Text
from recamara_protocol.cases import (
    MAX_FILE_PICTURES,
    CaseFiles,
    CaseText,
    Element,
    HeadingKind,
    Outline,
    SameAs,
    Tell,
    Title,
)
from recamara_protocol.events import FieldChange
from recamara_protocol.queries.base import Query, Result
from recamara_protocol.sheets import Sheet, SheetChanges

ProblemKind = Literal[
    "not_text",
    "no_title",
    "no_name",
    "too_long",
    "too_many",
    "second_title",
    "no_quoted_text",
    "no_hit_points",
    "unreadable_figures",
    "repeated_figure",
    "unknown_trait",
    "unknown_talent",
    "unknown_weapon",
    "unknown_person",
    "missing_picture",
    "ambiguous_picture",
    "remote_picture",
    "aside",
    "front_matter",
    "no_people",
    "no_clues",
    "looks_like_people",
    "nobodys_figures",
    "merged_heading",
    "run_on",
    "continued",
]
PartChange = Literal["new", "changed", "same", "removed", "kept", "returns"]


class FileProblem(Output, frozen=True):
    """Something wrong on a `line`, counted from 1, with the `value` there. One that `blocks` must be mended first.

    What is said of the whole has line 0. Among several files, it names its `file`.
    """

    line: int
    kind: ProblemKind
    value: str = ""
    blocks: bool = False
    file: str = ""


class OutlineHeading(Output, frozen=True):
    """A heading, a file or a folder, with what it is taken for. It is under the last before it of less `depth`."""

    key: str
    title: str
    kind: HeadingKind
    depth: int
    line: int
    file: str = ""


class CasePart(Output, frozen=True):
    """A heading of a case file as it would be saved, or something that the file no longer has.

    A character has a `sheet`. A clue has the `text` and the number of `pictures` that players would get, and the title
    of its `place`. An investigator's `text` is their player's notes. One that is `kept` is gone from the file, but
    stays because it is in play or was edited. One who `returns` is at the table, and new to this case.

    What is at the table already has its `id`. `told` are the file's changes to what players have of it, which are
    applied only with `tell`, and `changes` are the rest. `kept_lines` are those of its notes that the file lacks.
    `same_as` names a person or a clue by its `key`, and `candidates` are the ids of others that it may be. `people` are
    the names of those at a place, or who know a clue. `heading` is its key in the outline.
    """

    kind: Literal["investigator", "person", "place", "clue", "case"]
    title: str
    change: PartChange
    sheet: Sheet | None = None
    place: str = ""
    text: str = ""
    pictures: int = 0
    talents: list[str] = []
    skill: str | None = None
    people: list[str] = []
    id: str | None = None
    told: list[FieldChange] = []
    changes: list[FieldChange] = []
    kept_lines: list[str] = []
    key: str | None = None
    candidates: list[str] = []
    heading: str | None = None


class PreviewCase(Query, frozen=True):
    """What `import_case` would do. `pictures` are the names of the files that come with the text."""

    text: CaseText = ""
    pictures: Annotated[list[Line], Meta(max_length=MAX_FILE_PICTURES)] = []
    case: Id | None = None
    tell: Tell = False
    same_as: SameAs = {}
    html: bool = False
    texts: CaseFiles = {}
    outline: Outline = {}


class PreviewCaseResult(Result, frozen=True):
    """`case` is the one that would be updated, if any. While a problem blocks the file, it has no `parts`.

    Of the pictures offered, the file uses the `handouts` and the `portraits`. Where one would take the place of a
    picture that the case has, `replaces` has that one's id by the file's name.
    """

    case: str | None
    title: str
    problems: list[FileProblem]
    parts: list[CasePart]
    handouts: list[str]
    portraits: list[str]
    replaces: dict[str, str] = {}
    outline: list[OutlineHeading] = []


class ExportCase(Query, frozen=True):
    """A case as a file, with its labels in one language."""

    case: Id
    language: Language = "es"


class ExportCaseResult(Result, frozen=True):
    """`pictures` has the id of each, by the name of the file that the text expects beside it.

    One that is `too_large` is whole, but more than `import_case` takes.
    """

    filename: str
    text: str
    pictures: dict[str, str]
    too_large: bool = False


class ReadPerson(Query, frozen=True):
    """What one person's lines from a case file say, for a sheet."""

    text: Text


class ReadPersonResult(Result, frozen=True):
    """`sheet` has only the fields that the lines give."""

    sheet: SheetChanges
    problems: list[FileProblem]


class ReadPassage(Query, frozen=True):
    """What a passage of the GM's notes would make. A `title` or a `markdown` takes the place of the clue's own."""

    html: Annotated[str, Meta(max_length=50_000)]
    title: Title | None = None
    markdown: Text | None = None


class ReadPassageResult(Result, frozen=True):
    """As a clue, the fields for `write_clue`, and the `body` that players would read. As a `person`, a sheet's."""

    title: str
    markdown: str
    body: list[Element]
    gm_notes: str
    talents: list[str]
    skill: str | None
    person: SheetChanges = SheetChanges()
    problems: list[FileProblem] = []


class SampleCase(Query, frozen=True):
    """The case that comes with the table's game."""

    language: Language


class SampleCaseResult(Result, frozen=True):
    """`pictures` are files in base64, by name."""

    text: str
    pictures: dict[str, str]


class TalentGrid(Query, frozen=True):
    """Every talent that one of `characters` has, or that finds a clue."""

    characters: CharacterIds


class TalentRow(Output, frozen=True):
    """A talent, spelt as it was first met, with the ids of those who have it and of the clues that it finds."""

    talent: str
    characters: list[str]
    clues: list[str]


class TalentGridResult(Result, frozen=True):
    talents: list[TalentRow]


class FollowLink(Query, frozen=True):
    """What `[[name]]` stands for in the GM's notes. What the `case` itself has by that name comes before all else."""

    name: Line
    case: Id | None = None


class Linked(Output, frozen=True):
    kind: Literal["person", "place", "clue"]
    id: str


class FollowLinkResult(Result, frozen=True):
    matches: list[Linked]


class PersonNotes(Query, frozen=True):
    """The `gm_notes` of some characters, formatted as those of a place are."""

    characters: Annotated[list[CharacterId], Meta(max_length=10)]


class PersonNotesResult(Result, frozen=True):
    notes: dict[str, list[Element]]


CaseQuery = FollowLink | PersonNotes | PreviewCase | ExportCase | ReadPerson | ReadPassage | SampleCase | TalentGrid
