"""What saving or importing a sheet would do."""

from typing import Any

from recamara_protocol.base import Id
from recamara_protocol.events import FieldChange, LeftOut, SheetWarning
from recamara_protocol.queries.base import Query, Result
from recamara_protocol.sheets import Sheet, WeaponTraits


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


CastQuery = PreviewSheet | PreviewImport
