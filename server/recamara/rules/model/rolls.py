"""A roll before and after the dice, in terms that suit any game."""

from msgspec import Struct

from recamara.rules.model.character import Stored, Weapon
from recamara_protocol.base import Burst, Grade, Location
from recamara_protocol.events import Modifier, Thrown


class Attempt(Stored, frozen=True):
    """What a character is about to roll against. `base` is the sheet's number, before any modifier."""

    character: str
    trait: str
    base: int
    modifiers: list[Modifier] = []
    untrained: str | None = None
    is_shot: bool = False
    hidden_targets: list[str] = []

    def plus(self, *modifiers: Modifier) -> "Attempt":
        extended = [*self.modifiers, *modifiers]
        return Attempt(
            self.character, self.trait, self.base, extended, self.untrained, self.is_shot, self.hidden_targets
        )


class Verdict(Stored, frozen=True):
    """Of two opposed rolls the higher `rank` wins, and equal ones have no winner."""

    faces: list[int]
    target: int
    success: bool
    grade: Grade
    rank: int
    total: int | None = None


class Blow(Stored, frozen=True):
    """An attack on its way to doing damage. With no `weapon` it is unarmed.

    `damage_roll` is the faces of the weapon's dice, if they were thrown by hand.
    """

    weapon: Weapon | None
    verdict: Verdict
    melee: bool = False
    burst: Burst | None = None
    damage_roll: list[int] | None = None


class Damage(Struct, frozen=True):
    """It is the sum of its dice and its parts, so that a card can show where each point came from."""

    dice: list[Thrown]
    parts: list[Modifier]
    location: Location | None = None

    @classmethod
    def of_formula(cls, result: int, dice: list[Thrown], location: Location | None = None) -> "Damage":
        """Whatever a weapon's formula makes of its dice is one part."""
        return cls(dice, [Modifier("weapon", result - sum(sum(thrown.faces) for thrown in dice))], location)

    @property
    def amount(self) -> int:
        return sum(sum(thrown.faces) for thrown in self.dice) + sum(part.value for part in self.parts)

    def plus(self, *parts: Modifier) -> "Damage":
        return Damage(self.dice, [*self.parts, *parts], self.location)

    def at_least(self, least: int) -> "Damage":
        return self.plus(Modifier("minimum", least - self.amount)) if self.amount < least else self


def free_modifier(value: int) -> list[Modifier]:
    return [Modifier("modifier", value)] if value else []


def lands(attack: Verdict, defence: Verdict | None) -> bool:
    """An attack must succeed, and beat the defence if there is one (H5, S3)."""
    return attack.success and (defence is None or attack.rank > defence.rank)
