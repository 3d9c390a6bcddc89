"""Serious wounds and dying (H15, H16, H18 to H21)."""

from bisect import bisect_left

from msgspec import UNSET
from msgspec.structs import replace

from recamara.games.hardboiled.checks import attribute
from recamara.games.hardboiled.part import Injury, injury_of, update_injury, update_part
from recamara.games.hardboiled.prompts import DeathPrompt, FatePrompt, LuckPrompt
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara_protocol.base import Condition, Peril, Visibility
from recamara_protocol.commands import SetWounds
from recamara_protocol.events import KnockedOut, Woke
from recamara_protocol.sheets import Settings
from recamara_protocol.views import WoundsView

HOUR = 60
FIRST_LUCK_CHECK = 25 * HOUR
"""A serious wound may wait 24 hours for treatment, and the checks fall at the end of each hour after (H17)."""

_MOVEMENT_STEPS = [20, 40, 100, 140, 180, 190]
_WOUNDS_REMEMBERED = 50


def condition(character: Character) -> Condition:
    """Seriously wounded at or below half the maximum (H15), and dying at 0 or less (H18)."""
    if character.wounds.dead:
        return "dead"
    if character.hp <= 0:
        return "dying"
    return "seriously_wounded" if 2 * character.hp <= character.max_hp else "fine"


def movement(character: Character) -> int:
    """From 2 to 8 by Vigor plus Dexterity, unless typed in (H20); halved by a serious wound (H15)."""
    full = character.movement
    if full is None:
        full = 2 + bisect_left(_MOVEMENT_STEPS, attribute(character, "vigor") + attribute(character, "dexterity"))
    return full // 2 if injury_of(character).penalised else full


def view(character: Character, settings: Settings) -> WoundsView:
    injury = injury_of(character)
    return WoundsView(
        injury.penalised,
        character.wounds.unconscious,
        injury.needs_first_aid,
        injury.dies_after_round,
        injury.luck_check_at,
        injury.wakes_at,
    )


def hp_changed(resolution: Resolution, before: Character, supplied: list[int] | None) -> None:
    character = resolution.character(before.id)
    was, now = condition(before), condition(character)
    if now == "dead":
        return
    # Correcting the maximum moves one of these two, and is no new wound.
    hurt = character.hp < before.hp and character.damage_taken > before.damage_taken
    injury = injury_of(character)
    if hurt and "healing" in resolution.settings.extras:
        injury = replace(injury, unaided_at=[*unaided(resolution, character), resolution.clock][-_WOUNDS_REMEMBERED:])

    if was == "fine" and now != "fine":
        injury = _penalised(resolution, injury)
    elif was != "fine" and now == "fine":
        injury = replace(injury, penalised=False, penalised_after_round=None, luck_check_at=None, left_to_luck=False)
    if now != "fine" and (hurt or was == "fine"):  # Further damage starts the count anew (H17).
        injury = replace(injury, luck_check_at=resolution.clock + FIRST_LUCK_CHECK, left_to_luck=False)
    if injury is not injury_of(character):
        update_part(resolution, character.id, injury=injury)

    if now == "dying" and was != "dying":
        _fall(resolution, character.id, supplied)
    elif was == "dying" and now != "dying":
        stabilise(resolution, character.id)
        wake(resolution, character.id)


def unaided(resolution: Resolution, character: Character) -> list[int]:
    """When each wound was taken that is within the hour, and has had no first aid."""
    return [taken for taken in injury_of(character).unaided_at if resolution.clock - taken <= HOUR]


def _penalised(resolution: Resolution, injury: Injury) -> Injury:
    """From the next round or, outside an encounter, at once (H16)."""
    if resolution.encounter:
        return replace(injury, penalised_after_round=resolution.encounter.round)
    return replace(injury, penalised=True)


def _fall(resolution: Resolution, character_id: str, supplied: list[int] | None) -> None:
    """Unconscious for 1d10 minutes, and a Luck check at once (H18). Failing it sets a deadline (H19)."""
    (minutes,) = resolution.dice.throw(f"minutes out for {character_id}", 10)
    update_part(resolution, character_id, aiming=None)
    resolution.update_wounds(character_id, unconscious=True)
    update_injury(resolution, character_id, wakes_at=resolution.clock + minutes)
    resolution.tell(KnockedOut(character_id, minutes))
    last_round = _last_round_for_first_aid(resolution)
    if resolution.settings.ask_luck and resolution.character(character_id).owners and supplied is None:  # H28
        resolution.open(LuckPrompt(resolution.new_prompt_id(character_id), character_id, last_round), "luck")
    elif not check_luck(resolution, character_id, supplied, "public"):
        update_injury(resolution, character_id, needs_first_aid=True, dies_after_round=last_round)


def _last_round_for_first_aid(resolution: Resolution) -> int | None:
    """This round or the next. Outside an encounter it is the clock that sets the deadline (H19)."""
    return resolution.encounter.round + 1 if resolution.encounter else None


def check_luck(
    resolution: Resolution, character_id: str, supplied: list[int] | None, visibility: Visibility, modifier: int = 0
) -> bool:
    attempt = resolution.attempt(resolution.character(character_id), "luck", modifier)
    return resolution.roll(attempt, supplied, "luck", visibility).success


def wake(resolution: Resolution, character_id: str) -> None:
    if resolution.character(character_id).wounds.unconscious:
        resolution.update_wounds(character_id, unconscious=False)
        update_injury(resolution, character_id, wakes_at=None)
        resolution.tell(Woke(character_id))


def stabilise(resolution: Resolution, character_id: str) -> None:
    update_injury(resolution, character_id, needs_first_aid=False, dies_after_round=None)


def stop_luck_checks(resolution: Resolution, character_id: str) -> None:
    update_injury(resolution, character_id, luck_check_at=None, left_to_luck=False)


def died(resolution: Resolution, character_id: str) -> None:
    update_part(resolution, character_id, injury=Injury(), aiming=None)


def corrected(resolution: Resolution, before: Character, correction: SetWounds) -> None:
    character = resolution.character(before.id)
    injury = Injury(penalised=condition(character) != "fine") if before.wounds.dead else injury_of(character)
    if character.wounds.unconscious != before.wounds.unconscious:
        injury = replace(injury, wakes_at=None)
    if correction.penalised is not None:
        injury = replace(injury, penalised=correction.penalised, penalised_after_round=None)
    if correction.needs_first_aid not in (None, injury.needs_first_aid):
        deadline = _last_round_for_first_aid(resolution) if correction.needs_first_aid else None
        injury = replace(injury, needs_first_aid=correction.needs_first_aid, dies_after_round=deadline)
    if correction.luck_check_in is not UNSET:
        due = None if correction.luck_check_in is None else resolution.clock + correction.luck_check_in
        injury = replace(injury, luck_check_at=due, left_to_luck=False)
    update_part(resolution, character.id, injury=injury)


def round_ended(resolution: Resolution, number: int) -> None:
    """Penalties start (H16) and deadlines fall (H19)."""
    for character in resolution.characters():
        injury = injury_of(character)
        if injury.penalised_after_round is not None and number >= injury.penalised_after_round:
            update_injury(resolution, character.id, penalised=True, penalised_after_round=None)
        if injury.dies_after_round is not None and number >= injury.dies_after_round:
            face_death(resolution, character, "no_first_aid")


def encounter_ended(resolution: Resolution) -> None:
    """Every penalty starts (H16), and the clock takes the deadlines over (H19)."""
    for character in resolution.characters():
        injury = injury_of(character)
        penalised = injury.penalised or injury.penalised_after_round is not None
        update_injury(resolution, character.id, penalised=penalised, penalised_after_round=None, dies_after_round=None)


def face_death(resolution: Resolution, character: Character, peril: Peril) -> None:
    """A character with an owner never dies unasked (H21)."""
    if not character.owners:
        hit_points.die(resolution, character.id, peril)
    elif not awaits_fate(resolution, character.id, peril):
        resolution.open(
            DeathPrompt(resolution.new_prompt_id(character.id), character.id, peril, until=resolution.clock)
        )


def awaits_fate(resolution: Resolution, character_id: str, peril: Peril) -> bool:
    return any(
        isinstance(prompt, FatePrompt) and (prompt.character, prompt.peril) == (character_id, peril)
        for prompt in resolution.prompts()
    )
