"""What each viewer may read of a sheet and do with a character. The views tell it, and `rights` enforces it."""

from recamara.table.audience import Viewer
from recamara.table.marks import field_access
from recamara_protocol.sheets import Settings, Sheet, SheetChanges
from recamara_protocol.views import RightsView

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
