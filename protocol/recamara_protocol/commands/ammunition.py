"""Weapons and their ammunition."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Count, Id
from recamara_protocol.commands.base import Command, OwnerCommand


class Reload(OwnerCommand, frozen=True):
    """Reload a gun."""

    weapon: Id


class Resupply(Command, frozen=True):
    """Clear everything about a gun's ammunition."""

    character: CharacterId
    weapon: Id


class AnnounceLastMagazine(Command, frozen=True):
    """Tell the table that a gun is on its last magazine, which makes it so."""

    character: CharacterId
    weapon: Id


class SetCounter(Command, frozen=True):
    """Correct a gun's count. Without `dry`, new `marks` decide it. `rounds` is for tables that count them."""

    character: CharacterId
    weapon: Id
    marks: Annotated[int, Meta(ge=0, le=100)] | None = None
    dry: bool | None = None
    last_magazine: bool | None = None
    rounds: Count | None = None


class DropWeapon(OwnerCommand, frozen=True):
    """Let a weapon fall. It stays on the sheet, unusable until picked up or moved."""

    weapon: Id


class PickUpWeapon(OwnerCommand, frozen=True):
    """Take up one's own dropped weapon."""

    weapon: Id


class MoveWeapon(OwnerCommand, frozen=True):
    """Pass a weapon, with its count, to `target`. It costs a player an action; the GM moves any, from anyone."""

    weapon: Id
    target: CharacterId


AmmunitionCommand = Reload | Resupply | AnnounceLastMagazine | SetCounter | DropWeapon | PickUpWeapon | MoveWeapon
