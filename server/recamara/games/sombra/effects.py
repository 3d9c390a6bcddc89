"""How bad a wound is, and what it does for as long as it lasts (S14)."""

from fractions import Fraction

from recamara.games.sombra import traits
from recamara.games.sombra.body import Wound
from recamara.games.sombra.book import BOOK
from recamara.games.sombra.part import part_of
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Location, Severity
from recamara_protocol.events import Modifier
from recamara_protocol.sheets import Settings

STUNNED = Modifier("stunned", 5)
CHEST_WOUND = Modifier("chest_wound", 5)
ARM_WOUND = Modifier("arm_wound", 5)

ROUNDS_A_POINT: dict[Severity, int] = {"light": 16, "serious": 5}
"""How fast an untreated wound bleeds."""

_PHYSICAL_ATTRIBUTES = ("strength", "agility", "coordination", "speed")


def severity(points: int, character: Character, settings: Settings) -> Severity:
    """By how many times the points exceed Resistencia, which is a third of the maximum if the sheet has none."""
    endurance = traits.attribute(character, "endurance") or Fraction(character.max_hp, 3)
    if points > settings.serious_wound * endurance:
        return "serious"
    return "light" if points > settings.light_wound * endurance else "trivial"


def in_play(settings: Settings) -> bool:
    return "located_wounds" in settings.extras


def wounds_of(character: Character, settings: Settings) -> list[Wound]:
    """With the extra off, the wounds already taken are kept and do nothing."""
    return part_of(character).body.wounds if in_play(settings) else []


def hurt_in(location: Location, wounds: list[Wound]) -> bool:
    return any(wound.location == location and wound.severity != "trivial" for wound in wounds)


def on_any_roll(character: Character, attempt: Attempt, settings: Settings, physical: bool | None) -> Attempt:
    """Two wounds in one place hinder no more than one."""
    wounds = wounds_of(character, settings)
    if any(wound.rounds_stunned for wound in wounds):
        attempt = attempt.plus(STUNNED)
    if hurt_in("chest", wounds) and (
        _is_physical(attempt.trait, character, settings) if physical is None else physical
    ):
        attempt = attempt.plus(CHEST_WOUND)
    return attempt


def on_an_attack(resolution: Resolution, attempt: Attempt) -> Attempt:
    wounds = wounds_of(resolution.character(attempt.character), resolution.settings)
    return attempt.plus(ARM_WOUND) if wounds and hurt_in("arms", wounds) else attempt


def _is_physical(trait: str, character: Character, settings: Settings) -> bool:
    """Whatever is fought with, what the table lists, and the attributes of effort with their skills."""
    usual = BOOK.usual
    listed = [usual.shoot, usual.strike, usual.dodge, *settings.physical_skills]
    listed += [weapon.trait for weapon in character.weapons if weapon.trait]
    return bool(BOOK.every_trait.find(trait, listed)) or traits.attribute_of(trait, settings) in _PHYSICAL_ATTRIBUTES


def named(wound: Wound, *, knocked_out: bool) -> list[str]:
    """What a wound is doing now, by the keys of `wound_effect` in the book's words."""
    if wound.severity == "trivial":
        return []
    match wound.location:
        case "head":
            out = knocked_out and wound.severity == "serious"
            return ["knocked_out"] if out else [STUNNED.reason] if wound.rounds_stunned else []
        case "chest":
            return [CHEST_WOUND.reason]
        case "arms":
            return [ARM_WOUND.reason]
        case _:
            return ["unknown"]
