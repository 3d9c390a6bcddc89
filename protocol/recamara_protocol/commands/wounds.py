"""Harm that comes from no attack, wounds, and the clock that they run by."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import CharacterId, Faces, HitPoints, Line, Minutes, Name, Points, Seq
from recamara_protocol.commands.base import Command, OwnerCommand


class Harm(Command, frozen=True):
    """Roll `damage` for each character. Those who pass a roll of `resist` take `resisted_damage`, or else nothing.

    `modifier`, `untrained` and `rolls` are for the resisting rolls, and `text` says what did the harm.
    `unnoticed` harm is the GM's secret, in a game that has it.
    """

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]
    damage: Name
    resist: Name | None = None
    resisted_damage: Name | None = None
    modifier: Points = 0
    untrained: Name | None = None
    rolls: Annotated[dict[CharacterId, Faces], Meta(max_length=50)] = {}
    text: Line = ""
    unnoticed: bool = False


class RevealHarm(Command, frozen=True):
    """Have a character find out the harm that they have taken unnoticed."""

    character: CharacterId


class TreatWound(Command, frozen=True):
    """Stop a located wound bleeding or, with `remove`, take it away with its effects. No points come back."""

    character: CharacterId
    wound: Seq
    remove: bool = False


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


WoundCommand = Harm | RevealHarm | TreatWound | FirstAid | Medicine | AdjustHp | Treat | SetWounds | AdvanceClock
