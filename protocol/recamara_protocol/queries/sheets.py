"""What saving a sheet, importing one or pasting weapons would do; and one character as a file."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from recamara_protocol.base import CharacterId, GameName, Id, Output
from recamara_protocol.errors import Cause
from recamara_protocol.events import FieldChange, LeftOut, SheetWarning
from recamara_protocol.queries.base import Query, Result
from recamara_protocol.sheets import Experience, Sheet, WeaponSheet, WeaponTraits


class PreviewSheet(Query, frozen=True):
    """What is wrong with a sheet, without saving it. It is refused if saving it would be."""

    for_players = True
    sheet: Sheet


class PreviewSheetResult(Result, frozen=True):
    warnings: list[SheetWarning]


class PreviewImport(Query, frozen=True):
    """What `import_actor` would do: to `character` or, without one, to whichever character the actor is of."""

    actor: dict[str, Any] | str
    character: Id | None = None
    traits: WeaponTraits = {}


class PreviewImportResult(Result, frozen=True):
    """`character` is null if the import would make a new one. `name` and `sheet` are as they would be afterwards."""

    character: str | None
    name: str
    changes: list[FieldChange]
    left_out: list[LeftOut]
    needs_trait: list[str]
    warnings: list[SheetWarning]
    sheet: Sheet


class PreviewArmoury(Query, frozen=True):
    """Read rows of weapons, with tabs, semicolons, bars or commas between their cells, for `stock_weapons`."""

    text: Annotated[str, Meta(max_length=100_000)]


class BadRow(Output, frozen=True):
    """A row that gives no weapon: its `line`, from 1, and the `weapon_sheet` field at fault with what it held."""

    line: int
    cause: Cause | Literal["extra_cells"]
    field: str | None = None
    value: str | None = None


class PreviewArmouryResult(Result, frozen=True):
    """`ignored` has the headings that are not understood, and `replaces` the names already in the armoury."""

    weapons: list[WeaponSheet]
    bad_rows: list[BadRow]
    ignored: list[str]
    replaces: list[str]


class ExportCharacter(Query, frozen=True):
    """A sheet for another table, for its owners or the GM."""

    for_players = True
    character: CharacterId


class Unspent(Output, frozen=True):
    """What the GM has granted for improving a character, and is still to be spent."""

    skill_points: Experience = 0
    attribute_points: Experience = 0
    talents: Experience = 0


class CharacterFile(Output, frozen=True):
    """What `import_actor` takes besides an actor. `recamara_character` is the version of this format."""

    recamara_character: int
    game: GameName
    sheet: Sheet
    rewards: Unspent | None = None


class ExportCharacterResult(Result, frozen=True):
    filename: str
    file: CharacterFile


SheetQuery = PreviewSheet | PreviewImport | PreviewArmoury | ExportCharacter
