"""What is shown of a character's wounds."""

from recamara.games.sombra import effects, unnoticed
from recamara.games.sombra.part import Wound, part_of
from recamara.rules.model.character import Character
from recamara_protocol.base import Condition
from recamara_protocol.sheets import Settings
from recamara_protocol.views import LocatedWoundView, WoundsView


def condition(character: Character) -> Condition:
    """Down with no hit points left (S7), or knocked out by a wound to the head (S14)."""
    if character.wounds.dead:
        return "dead"
    knocked_out = character.wounds.unconscious and part_of(character).body.wakes_at is not None
    return "down" if character.hp <= 0 or knocked_out else "fine"


def wounds_view(character: Character, settings: Settings) -> WoundsView:
    if character.part is None:
        return WoundsView(unconscious=character.wounds.unconscious)
    body, wounds = part_of(character).body, effects.wounds_of(character, settings)
    truth = unnoticed.true_hp(character)
    return WoundsView(
        penalised=effects.hurt_in("chest", wounds),
        unconscious=character.wounds.unconscious,
        wakes_at=body.wakes_at,
        wound_points=body.wound_points if effects.in_play(settings) else 0,
        located=[_wound_view(wound, knocked_out=body.wakes_at is not None) for wound in wounds],
        true_hp=None if truth == character.hp else truth,
    )


def _wound_view(wound: Wound, *, knocked_out: bool) -> LocatedWoundView:
    return LocatedWoundView(
        wound.id,
        wound.location,
        wound.severity,
        wound.points,
        effects.named(wound, knocked_out=knocked_out),
        effects.ROUNDS_A_POINT[wound.severity] if wound.bleeding else None,
    )
