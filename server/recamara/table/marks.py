"""Reading the marks on the protocol's fields: who may read and write a sheet's, and which ones name characters."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct

from recamara.table.audience import Viewer
from recamara_protocol.base import NAMES_A_CHARACTER, NAMES_A_PERSON
from recamara_protocol.sheets import Access, Settings, Sheet, SheetChanges
from recamara_protocol.views import RightsView


def field_access(sheet: type[Struct]) -> dict[str, Access]:
    """A field with no mark is the GM's alone."""
    return {
        field: next((mark for mark in marks if isinstance(mark, Access)), Access())
        for field, marks in field_marks(sheet).items()
    }


def character_fields(kind: type[Struct], *wanted: str) -> list[str]:
    """The fields of a command or an event that hold the id of a character, or a list or mapping of them."""
    wanted = wanted or (NAMES_A_CHARACTER,)
    return [field for field, marks in field_marks(kind).items() if any(mark in marks for mark in wanted)]


def _ids_marked(*marks: str) -> Callable[[Iterable[Struct]], list[str]]:
    fields_of = cache(lambda kind: character_fields(kind, *marks))

    def ids_in(messages: Iterable[Struct]) -> list[str]:
        ids = []
        for message in messages:
            for field in fields_of(type(message)):
                named = getattr(message, field)
                if isinstance(named, str):
                    ids.append(named)
                elif named:
                    ids += named
        return ids

    return ids_in


characters_named = _ids_marked(NAMES_A_CHARACTER)
people_named = _ids_marked(NAMES_A_PERSON)
"""Those who are named as the table knows them, in sight or not."""
anyone_named = _ids_marked(NAMES_A_CHARACTER, NAMES_A_PERSON)


def field_marks(kind: type[Struct]) -> dict[str, list[Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {field: _marks(hints[field]) for field in kind.__struct_fields__}


def _marks(hint: Any) -> list[Any]:
    if get_origin(hint) is Annotated:
        inner, *marks = get_args(hint)
        return marks + _marks(inner)
    return [mark for part in get_args(hint) for mark in _marks(part)]


_ACCESS = field_access(Sheet)

READ_BY_GM = list(_ACCESS)
READ_BY_OWNERS = [field for field, access in _ACCESS.items() if access.read != "gm"]
READ_BY_EVERYONE = [field for field, access in _ACCESS.items() if access.read == "everyone"]
WRITTEN_BY_OWNERS = [field for field, access in _ACCESS.items() if access.write == "owners"]
_PERSONAL = [field for field in WRITTEN_BY_OWNERS if _ACCESS[field].personal]

_GM_RIGHTS = RightsView(list(SheetChanges.__struct_fields__), ["public", "gm", "blind"])


def owner_rights(viewer: Viewer, settings: Settings) -> RightsView:
    """What the viewer may do with a character that they own. A blind roll's dice are never a player's to give."""
    if viewer.role == "gm":
        return _GM_RIGHTS
    edit = WRITTEN_BY_OWNERS if settings.players_edit else _PERSONAL
    return RightsView(edit, ["public", "gm"] if settings.player_dice else [])
