"""What makes a shot easier or harder (H12, H13), and who else it may hit (H14)."""

from math import isclose

from msgspec.structs import replace

from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.prompts import SpreadPrompt, StrayPrompt, VictimsPrompt
from recamara.games.hardboiled.turns import aiming_at
from recamara.rules.ammunition import counter
from recamara.rules.combat import hit_points
from recamara.rules.combat.shots import at_each_target
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Weapon
from recamara.rules.model.rolls import Blow
from recamara_protocol.base import Band, Burst
from recamara_protocol.commands import Answer, Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import Modifier, PromptDismissed

BURSTS: dict[Burst, int] = {"short": 10, "medium": -20, "full": -30}
AIM = Modifier("aim", 10)

_TARGETS_AT_ONCE = ["targets_two", "targets_three", "targets_four"]


def band_at(distance: float, weapon: Weapon) -> Band | None:
    """Point blank, then one band for each basic range up to four; None beyond. An edge is in the nearer band."""
    if weapon.point_blank and _within(distance, weapon.point_blank):
        return "point_blank"
    if weapon.range is None:
        return "basic"
    for times, band in enumerate(BOOK.bands):
        if times and _within(distance, times * weapon.range):
            return band
    return None


def _within(distance: float, edge: float) -> bool:
    """Three times 1.1 m is 3.3 m, whatever binary fractions make of it."""
    return distance <= edge or isclose(distance, edge)


def shot_modifiers(resolution: Resolution, weapon: Weapon, shot: Shoot) -> list[Modifier]:
    modifiers = _presets(shot) if shot.presets or shot.also else []
    if shot.burst:
        resolution.require_extra("bursts", "burst")
        if shot.burst not in weapon.bursts:
            raise invalid("burst", "bad_choice", f"{weapon.name} lists no {shot.burst} burst", shot.burst)
        modifiers.append(Modifier(f"burst_{shot.burst}", BURSTS[shot.burst]))

    # One roll at several targets is at the hardest of their ranges (H14).
    band = min((_band(resolution, weapon, alone) for alone in at_each_target(shot)), key=BOOK.bands.__getitem__)
    if BOOK.bands[band]:
        modifiers.append(Modifier(f"range_{band}", BOOK.bands[band]))

    # The reload that comes before firing an empty gun is another action, and loses the aim.
    aimed_at = aiming_at(resolution.character(shot.character))
    if aimed_at and aimed_at == shot.target and counter.status(weapon, resolution.settings) != "empty":
        modifiers.append(AIM)
    return modifiers


def _band(resolution: Resolution, weapon: Weapon, shot: Shoot) -> Band:
    band = shot.band or ("basic" if shot.distance is None else band_at(shot.distance, weapon))
    if band is None:
        problem = f"{shot.distance:g} m is beyond four times the range of {weapon.name}"
        resolution.refuse("out_of_range", problem, shot.character, weapon.name)
    return band or "quadruple"


def _presets(shot: Shoot) -> list[Modifier]:
    """Naming several targets picks that line's preset, unless it is given."""
    chosen = BOOK.pick_presets(shot.presets)
    if shot.also and not any(preset.line == "targets" for preset in chosen):
        chosen.append(BOOK.presets[_TARGETS_AT_ONCE[len(shot.also) - 1]])
    return [Modifier(preset.id, preset.value) for preset in chosen]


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
