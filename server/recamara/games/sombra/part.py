"""What Sombra keeps about a character, besides what every game does: their wounds, their aim and their attacks."""

from typing import Any

from msgspec.structs import replace

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Part, Stored
from recamara_protocol.base import Location, Severity


class Wound(Stored, frozen=True):
    """`rounds_bled` have passed since it last cost a point, and `rounds_stunned` are still to pass."""

    id: int
    location: Location
    severity: Severity
    points: int
    bleeding: bool = False
    rounds_bled: int = 0
    rounds_stunned: int = 0


class Body(Stored, frozen=True):
    wound_points: int = 0
    """The second tally of S13. The first, of blows, is the hit points lost."""
    wounds: list[Wound] = []
    last_id: int = 0
    wakes_at: int | None = None
    """The minute on the game clock at which a knock-out ends."""
    rounds_out: int = 0
    """The rounds spent knocked out that do not yet make a minute."""
    last_round: int = 0
    """The latest round of this encounter to have been counted, so that stepping back counts none twice."""


class Aiming(Stored, frozen=True):
    """How many `rounds` have been spent on the target. `latest` is the last of them, or 0 outside the encounter."""

    target: str
    rounds: int
    latest: int


class Attacks(Stored, frozen=True):
    """The attacks and bullets of the latest round in which the character made any."""

    round: int
    count: int


class SombraPart(Stored, Part, frozen=True, tag="sombra"):
    aiming: Aiming | None = None
    attacks: Attacks | None = None
    body: Body = Body()
    unnoticed: int = 0
    """The hit points that the character has lost without knowing it (S15)."""


_FRESH = SombraPart()


def part_of(character: Character) -> SombraPart:
    return character.part if isinstance(character.part, SombraPart) else _FRESH


def update_part(resolution: Resolution, character_id: str, **fields: Any) -> None:
    old = part_of(resolution.character(character_id))
    new = replace(old, **fields)
    if new != old:
        resolution.update(character_id, part=None if new == _FRESH else new)


def update_body(resolution: Resolution, character_id: str, **fields: Any) -> None:
    update_part(resolution, character_id, body=replace(part_of(resolution.character(character_id)).body, **fields))
