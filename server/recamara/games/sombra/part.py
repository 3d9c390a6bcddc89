"""What Sombra keeps about a character, besides what every game does."""

from typing import Any

from msgspec.structs import replace

from recamara.games.sombra.body import Body
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Part, Stored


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
