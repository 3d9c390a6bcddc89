"""Shots that may hit someone else: a miss among bystanders, and a shot at several targets (H14)."""

from msgspec.structs import replace

from recamara.games.hardboiled.prompts import (
    SpreadPrompt,
    StrayPrompt,
    VictimsPrompt,
)
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Blow
from recamara_protocol.commands import Answer, Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import PromptDismissed


def shot_fired(resolution: Resolution, shot: Shoot, blow: Blow) -> list[str]:
    """Only a hit on a single target wounds without asking the GM."""
    shooter, targets = shot.character, [shot.target, *shot.also] if shot.target else []
    if not blow.verdict.success:
        if bystanders := [other for other in dict.fromkeys(shot.bystanders) if other not in targets]:
            resolution.open(StrayPrompt(resolution.new_prompt_id(shooter), shooter, blow, bystanders))
        return []
    if len(targets) > 1:
        resolution.open(SpreadPrompt(resolution.new_prompt_id(shooter), shooter, blow, targets))
        return []
    return targets


def answer_victims(resolution: Resolution, answer: Answer, prompt: VictimsPrompt) -> None:
    """The GM says who takes the weapon's damage, which is rolled for each of them."""
    if answer.choice == "none":
        resolution.tell(PromptDismissed(prompt.character, prompt.kind))
        return
    victims = list(dict.fromkeys(resolution.character(listed).id for listed in answer.targets))
    if not victims:
        raise invalid("targets", "blank", "name who is hit")
    for victim in victims:
        # Dice typed with the shot were thrown for one victim.
        typed = answer.damage_rolls.get(victim) or (prompt.blow.damage_roll if victim == victims[0] else None)
        if typed:
            hit_points.require_damage_dice(resolution, prompt.blow.weapon, typed, "damage_rolls")
        if victim not in prompt.candidates and not resolution.force:
            name = resolution.character(victim).name
            refusal = invalid("targets", "bad_choice", f"the shot could not have hit {name}", name)
            refusal.character, refusal.forceable = victim, True
            raise refusal
        hit_points.wound(resolution, prompt.character, victim, replace(prompt.blow, damage_roll=typed))


def forget_candidate(resolution: Resolution, gone: str) -> None:
    for prompt in resolution.prompts():
        if isinstance(prompt, VictimsPrompt) and gone in prompt.candidates:
            if others := [other for other in prompt.candidates if other != gone]:
                resolution.save_prompt(replace(prompt, candidates=others))
            else:
                resolution.withdraw(prompt)
