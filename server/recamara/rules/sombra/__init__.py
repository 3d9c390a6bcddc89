"""Sistema Sombra: three d10 under the skill, two for quality and one for the shadow."""

from recamara.rules.character import Character, Weapon
from recamara.rules.draft import Draft
from recamara.rules.game import Book, Handlers
from recamara.rules.glossary import SOMBRA_ATTRIBUTES
from recamara.rules.sombra.checks import attempt, judge, quality_dice
from recamara.rules.sombra.damage import damage
from recamara_protocol.base import Condition
from recamara_protocol.commands import Shoot
from recamara_protocol.events import Modifier

__all__ = [
    "BOOK",
    "HANDLERS",
    "attempt",
    "condition",
    "damage",
    "hp_changed",
    "initiative",
    "judge",
    "movement",
    "quality_dice",
    "round_ended",
    "settle",
    "shot_modifiers",
]

BOOK = Book(
    title="Sistema Sombra",
    dice=3,
    sides=10,
    dodge="dodge",
    attributes=list(SOMBRA_ATTRIBUTES),
    open_attributes=True,
    difficulties=[-10, -5, 0, 5, 10],
    formula_names=frozenset({"high", "low", "shadow"}),
)
HANDLERS = Handlers()


def initiative(character: Character) -> tuple[int, int]:
    """The fastest acts first, with no roll (S6)."""
    return character.attributes.get("initiative", 0), character.attributes.get("agility", 0)


def shot_modifiers(draft: Draft, weapon: Weapon, shot: Shoot) -> list[Modifier]:
    """None: range is a modifier that the GM gives (S6), so a distance is only recorded."""
    if shot.presets or shot.burst:
        raise draft.not_in_this_game("presets" if shot.presets else "burst")
    return []


def condition(character: Character) -> Condition:
    """One pool, and `down` at 0 or less (S7)."""
    return "dead" if character.wounds.dead else "down" if character.hp <= 0 else "fine"


def movement(character: Character) -> int | None:
    return character.movement


def hp_changed(draft: Draft, before: Character, luck_roll: list[int] | None) -> None:
    """Wound effects and death are the GM's (S7)."""


def round_ended(draft: Draft, number: int | None) -> None:
    """No rule waits for the end of a round."""


def settle(draft: Draft) -> None:
    """No rule waits for a prompt to close."""
