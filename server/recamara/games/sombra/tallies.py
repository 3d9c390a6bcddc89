"""The two tallies, and the question that the GM is asked when the wounds reach the maximum (S13)."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.games.sombra.effects import in_play
from recamara.games.sombra.part import part_of, update_body
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.prompts import AnyPrompt, ClockPrompt
from recamara_protocol.commands import Answer
from recamara_protocol.events import Spared
from recamara_protocol.views import PromptView


class MortalPrompt(ClockPrompt, frozen=True, tag="mortal"):
    """It stops the clock only when a player's character has bled to the maximum as the clock moved."""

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
