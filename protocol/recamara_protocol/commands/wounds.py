"""Wounds, and the clock that they run by."""

from msgspec import UNSET, UnsetType

from recamara_protocol.base import (
    CharacterId,
    Faces,
    HitPoints,
    Minutes,
    Name,
    Points,
)
from recamara_protocol.commands.base import Command, OwnerCommand


class FirstAid(OwnerCommand, frozen=True):
    """Try to save a dying `target` and, with the `healing` extra, to heal a fresh wound.

    In a game with located wounds or unnoticed harm, it stops one wound bleeding and finds that harm.
    """

    target: CharacterId
    modifier: Points = 0
    untrained: Name | None = None
    roll: Faces | None = None


class Medicine(OwnerCommand, frozen=True):
    """Use the Medicina talent on `target` (the `healing` extra)."""

    target: CharacterId
    kit: bool = True
    modifier: Points = 0
    untrained: Name | None = None
    roll: Faces | None = None


class AdjustHp(Command, frozen=True):
    """Heal, or with a negative `amount` wound. A formula of `damage` or of `healing` may take the amount's place.

    `roll` is for the Luck check, should one follow. An `unnoticed` change is the GM's secret, in a game that has it.
    """

    character: CharacterId
    amount: HitPoints | None = None
    roll: Faces | None = None
    damage: Name | None = None
    healing: Name | None = None
    unnoticed: bool = False


class Treat(Command, frozen=True):
    """Confirm medical treatment of a serious wound."""

    character: CharacterId


class SetWounds(Command, frozen=True):
    """Set a character's wounds right by hand. `luck_check_in` is minutes from now, and `null` for never."""

    character: CharacterId
    dead: bool | None = None
    unconscious: bool | None = None
    penalised: bool | None = None
    needs_first_aid: bool | None = None
    luck_check_in: Minutes | UnsetType | None = UNSET


class AdvanceClock(Command, frozen=True):
    """Move the game clock. It waits at a deadline of a character with an owner, and goes on once answered."""

    minutes: Minutes


WoundCommand = FirstAid | Medicine | AdjustHp | Treat | SetWounds | AdvanceClock
