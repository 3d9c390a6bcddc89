"""How bad a wound is and what it does while it lasts (S14), and the two tallies that may end a life (S13)."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from recamara.games.sombra import checks
from recamara.games.sombra.book import BOOK
from recamara.games.sombra.part import Wound, part_of, update_body
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.prompts import AnyPrompt, ClockPrompt
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Location, Severity
from recamara_protocol.commands import Answer
from recamara_protocol.events import Modifier, Spared
from recamara_protocol.sheets import Settings
from recamara_protocol.views import PromptView

STUNNED = Modifier("stunned", 5)
CHEST_WOUND = Modifier("chest_wound", 5)
ARM_WOUND = Modifier("arm_wound", 5)

ROUNDS_A_POINT: dict[Severity, int] = {"light": 16, "serious": 5}
"""How fast an untreated wound bleeds."""

_PHYSICAL_ATTRIBUTES = ("strength", "agility", "coordination", "speed")


def severity(points: int, character: Character, settings: Settings) -> Severity:
    """By how many times the points exceed Resistencia, which is a third of the maximum if the sheet has none."""
    endurance = checks.attribute(character, "endurance") or Fraction(character.max_hp, 3)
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
    return bool(BOOK.every_trait.find(trait, listed)) or checks.attribute_of(trait, settings) in _PHYSICAL_ATTRIBUTES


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


class MortalPrompt(ClockPrompt, frozen=True, tag="mortal"):
    """It stops the clock only when a player's character, or one who rests, has bled to the maximum as it moved."""

    kind = "death"
    options = ["dies", "spared"]
    gm_decides = True
    when_cancelled = "spared"

    def view(self, waiting: Iterable[AnyPrompt]) -> PromptView:
        return self._view(peril="wounds")


def follow_hit_points(resolution: Resolution, before: Character) -> None:
    """The wounds move as far as the blows have. A corrected maximum moves neither."""
    now = resolution.character(before.id)
    lost, more_damage = before.hp - now.hp, now.damage_taken - before.damage_taken
    moved = min(lost, more_damage, key=abs) if lost * more_damage > 0 else 0
    if not in_play(resolution.settings):
        moved = min(moved, 0)
    points = max(0, min(part_of(now).body.wound_points + moved, now.damage_taken))
    update_body(resolution, now.id, wound_points=points)

    now = resolution.character(before.id)
    if _is_mortal(resolution, now) and (moved > 0 or not _is_mortal(resolution, before)):
        _ask(resolution, now.id)


def _is_mortal(resolution: Resolution, character: Character) -> bool:
    at_maximum = part_of(character).body.wound_points >= character.max_hp
    return at_maximum and in_play(resolution.settings) and not character.wounds.dead


def _ask(resolution: Resolution, character_id: str) -> None:
    if not any(prompt.character == character_id for prompt in asked(resolution)):
        resolution.open(MortalPrompt(resolution.new_prompt_id(character_id), character_id))


def answer(resolution: Resolution, command: Answer, prompt: MortalPrompt) -> None:
    """One who is spared stops bleeding, or the question would come back with every point healed."""
    if command.choice == "dies":
        hit_points.die(resolution, prompt.character, "wounds")
        return
    wounds = part_of(resolution.character(prompt.character)).body.wounds
    update_body(resolution, prompt.character, wounds=[replace(wound, bleeding=False) for wound in wounds])
    resolution.tell(Spared(prompt.character))


def withdraw_answered(resolution: Resolution) -> None:
    """Healing may have answered the question."""
    for prompt in asked(resolution):
        if not _is_mortal(resolution, resolution.character(prompt.character)):
            resolution.withdraw(prompt)


def asked(resolution: Resolution) -> list[MortalPrompt]:
    return [prompt for prompt in resolution.prompts() if isinstance(prompt, MortalPrompt)]
