"""Taking an entry back, and doing it again."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import Band, CharacterId, Metres, Points, Seq
from recamara_protocol.commands.base import Command, Presets
from recamara_protocol.commands.combat import Distances


class Undo(Command, frozen=True):
    """Take back the latest entry not yet undone. `stale` if that is not `seq`."""

    seq: Seq | None = None


class Repeat(Command, frozen=True):
    """Do the undone entry `seq` again with the same dice. The other fields replace its command's own.

    `modifiers` replaces the free modifier of each character's roll, whichever command first gave it.
    """

    seq: Seq
    modifier: Points | UnsetType = UNSET
    presets: Presets | UnsetType = UNSET
    distance: Metres | UnsetType | None = UNSET
    band: Band | UnsetType | None = UNSET
    modifiers: Annotated[dict[CharacterId, Points], Meta(max_length=50)] = {}
    distances: Distances | UnsetType = UNSET
    ignoring: Presets | UnsetType = UNSET


JournalCommand = Undo | Repeat
