"""Aiming and all else that makes a shot easier or harder (S9), and the several attacks of one turn (S10)."""

from collections.abc import Sequence

from msgspec.structs import replace

from recamara.games.sombra import checks, turns
from recamara.games.sombra.book import BOOK
from recamara.games.sombra.part import Aiming, Attacks, part_of, update_part
from recamara.rules.ammunition import counter
from recamara.rules.combat import actions
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Weapon
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Cost
from recamara_protocol.commands import Aim, Shoot
from recamara_protocol.events import Aimed, Modifier
from recamara_protocol.queries import Preset

ROUNDS_AT_A_MOVING_TARGET = 2

AIM = Modifier("aim", -5)


def aim(resolution: Resolution, command: Aim) -> None:
    """Each round of aiming is one command, and aiming at somebody else starts afresh."""
    character, target = resolution.character(command.character), resolution.character(command.target)
    resolution.require_conscious(character)
    now, aiming = _round(resolution, character.id), part_of(character).aiming
    if aiming is None or aiming.target != target.id:
        rounds = 1
    elif _is_under_way(aiming, now) or aiming.rounds == ROUNDS_AT_A_MOVING_TARGET:
        problem = f"{character.name} is already aiming at {target.name}"
        resolution.refuse("already_aiming", problem, character.id, target.name)
        rounds = aiming.rounds
    else:
        rounds = aiming.rounds + 1
    actions.spend(resolution, character.id, "simple")
    update_part(resolution, character.id, aiming=Aiming(target.id, rounds, now))
    resolution.tell(Aimed(character.id, target.id))


def has_aimed(resolution: Resolution, shooter: Character, target: str | None, *, moving: bool) -> bool:
    """A round of aiming counts once it is over."""
    aiming = part_of(shooter).aiming
    if aiming is None or aiming.target != target:
        return False
    whole_rounds = aiming.rounds - _is_under_way(aiming, _round(resolution, shooter.id))
    return whole_rounds >= (ROUNDS_AT_A_MOVING_TARGET if moving else 1)


def aiming_at(character: Character) -> str | None:
    aiming = part_of(character).aiming
    return aiming.target if aiming else None


def acted(resolution: Resolution, character_id: str, costs: Sequence[Cost]) -> None:
    """Any action loses the aim."""
    if part_of(resolution.character(character_id)).aiming:
        update_part(resolution, character_id, aiming=None)


def further_attack(attacker: Character, number: int) -> list[Modifier]:
    """The first is free. Each later one is 5 harder than the last, less Coordinación, and always at least 1."""
    if number == 1:
        return []
    coordination = checks.attribute(attacker, "coordination") or 0
    return [Modifier("further_attack", max(1, 5 * (number - 1) - coordination))]


def counts_attacks(resolution: Resolution, character_id: str) -> bool:
    return "multiple_actions" in resolution.settings.extras and _round(resolution, character_id) > 0


def counted(resolution: Resolution, attempt: Attempt) -> Attempt:
    """Count one more attack in this round, and give it its penalty."""
    if not counts_attacks(resolution, attempt.character):
        return attempt
    attacker, now = resolution.character(attempt.character), _round(resolution, attempt.character)
    attacks = part_of(attacker).attacks
    number = attacks.count + 1 if attacks and attacks.round == now else 1
    update_part(resolution, attacker.id, attacks=Attacks(now, number))
    return attempt.plus(*further_attack(attacker, number))


def encounter_ended(resolution: Resolution) -> None:
    for character in resolution.characters():
        aiming = part_of(character).aiming
        update_part(resolution, character.id, attacks=None, aiming=aiming and replace(aiming, latest=0))


def forget_target(resolution: Resolution, gone: str) -> None:
    for character in resolution.characters():
        if aiming_at(character) == gone:
            update_part(resolution, character.id, aiming=None)


def _round(resolution: Resolution, character_id: str) -> int:
    """The round that the character is fighting, or 0 outside the encounter."""
    encounter = resolution.encounter
    return encounter.round if encounter and character_id in encounter.order else 0


def _is_under_way(aiming: Aiming, now: int) -> bool:
    return 0 < now <= aiming.latest


def shot_modifiers(resolution: Resolution, weapon: Weapon, shot: Shoot) -> list[Modifier]:
    """A range that the shot names wins over the one that its distance would pick."""
    shooter = resolution.character(shot.character)
    if not (shot.presets or weapon.range_edges or shooter.part):
        return []
    presets = BOOK.pick_presets(shot.presets)
    if shot.distance is not None and weapon.range_edges and not any(each in BOOK.range_presets for each in presets):
        presets.insert(0, _range(resolution, weapon, shot.character, shot.distance))
    modifiers = [Modifier(preset.id, preset.value) for preset in presets if preset.value]
    moving = BOOK.presets["target_moving"] in presets
    aimed = turns.has_aimed(resolution, shooter, shot.target, moving=moving)
    # The reload that comes before firing an empty gun is another action, and loses the aim.
    if aimed and counter.status(weapon, resolution.settings) != "empty":
        modifiers.append(AIM)
    return modifiers


def _range(resolution: Resolution, weapon: Weapon, shooter: str, distance: float) -> Preset:
    """An edge belongs to the nearer range, and there is no shot beyond the last."""
    for edge, preset in zip(weapon.range_edges, BOOK.range_presets, strict=True):
        if distance <= edge:
            return preset
    resolution.refuse("out_of_range", f"{distance:g} m is beyond the range of {weapon.name}", shooter, weapon.name)
    return BOOK.range_presets[-1]
