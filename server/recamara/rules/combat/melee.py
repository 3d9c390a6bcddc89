"""Melee: an attack, the defender's choice, and what a blow or a manoeuvre does (H10, S3)."""

from contextlib import suppress

from msgspec.structs import replace

from recamara.rules.checks import chances
from recamara.rules.combat import actions, hit_points, weapons
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Hold
from recamara.rules.model.prompts import DefencePrompt
from recamara.rules.model.rolls import Attempt, Blow, lands
from recamara_protocol.base import Defence
from recamara_protocol.commands import Answer, Release, Strike
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Released, StrikeDeclared, Struck
from recamara_protocol.queries import OddsResult

_DEFENCES: dict[str, Defence] = {"dodge": "dodge", "parry": "parry", "none": "none"}

_Guard = tuple[Defence, Attempt | None]
"""A defender's choice, and the roll that it takes."""


def strike(resolution: Resolution, command: Strike) -> None:
    """No die is thrown, or shown, until the defender has chosen."""
    attack = _declare(resolution, command)
    if guard := _unasked_guard(resolution, resolution.character(command.target)):
        _exchange(resolution, attack, guard, None)
        return
    resolution.tell(StrikeDeclared(command.character, command.target, attack.weapon_name, attack.manoeuvre))
    resolution.open(replace(attack, id=resolution.new_prompt_id(command.target)))


def answer_defence(resolution: Resolution, answer: Answer, prompt: DefencePrompt) -> None:
    _exchange(resolution, prompt, _chosen_guard(resolution, answer, prompt), answer.roll)


def release(resolution: Resolution, command: Release) -> None:
    resolution.update(command.character, holds=[])
    resolution.tell(Released(command.character))


def strike_odds(resolution: Resolution, command: Strike) -> OddsResult:
    attempt = _declare(resolution, command).attempt
    odds = chances.odds(resolution, attempt)
    if not resolution.by_gm:
        return odds
    defender = resolution.character(command.target)
    hits: dict[str, float] = {}
    for defence in _DEFENCES.values():
        with suppress(Refusal):  # A defence that the sheet has no skill for has no odds.
            hits[defence] = _chance_to_hit(resolution, attempt, _guard(resolution, defender, defence))
    guard = _unasked_guard(resolution, defender)
    return replace(odds, defences=hits, win=_chance_to_hit(resolution, attempt, guard) if guard else None)


def defence_odds(resolution: Resolution, answer: Answer, prompt: DefencePrompt) -> OddsResult:
    guard = _chosen_guard(resolution, answer, prompt)
    if guard[1] is None:
        raise invalid("choice", "bad_choice", "it rolls no dice", answer.choice)
    odds = chances.odds(resolution, guard[1])
    if not resolution.by_gm:
        return odds
    hit = _chance_to_hit(resolution, prompt.attempt, guard)
    return replace(odds, win=1 - hit, lose=hit)


def _chance_to_hit(resolution: Resolution, attempt: Attempt, guard: _Guard) -> float:
    return chances.chance_to_beat(resolution, attempt, guard[1], must_succeed=True)


def _declare(resolution: Resolution, command: Strike) -> DefencePrompt:
    attacker, defender = resolution.character(command.character), resolution.character(command.target)
    weapon = None if command.weapon is None else attacker.weapon(command.weapon)
    if defender.id == attacker.id:
        raise invalid("target", "conflict", "nobody can strike themselves")
    if command.damage_roll:
        hit_points.require_damage_dice(resolution, weapon, command.damage_roll, "damage_roll")
    trait = command.trait or (weapon and weapon.trait) or resolution.game.book.usual.strike
    attempt = resolution.attempt(attacker, trait, command.modifier, command.untrained, command.physical)
    resolution.require_conscious(attacker)
    if weapon:
        weapons.require_in_hand(resolution, attacker, weapon)
        weapons.wield(resolution, attacker, weapon)
    actions.spend(resolution, attacker.id, "complex")
    attempt = resolution.game.attacking(resolution, attempt)
    resolution.require_room_for_prompt(attacker)
    return DefencePrompt("", defender.id, attempt, command.roll, weapon, command.manoeuvre, command.damage_roll)


def _guard(
    resolution: Resolution,
    defender: Character,
    defence: Defence,
    trait: str | None = None,
    modifier: int = 0,
    untrained: str | None = None,
) -> _Guard:
    """Defending costs no action, and the senseless do not do it."""
    if defence == "none" or not resolution.can_act(defender):
        return "none", None
    usual = resolution.game.book.usual.dodge if defence == "dodge" else resolution.game.book.usual.parry
    return defence, resolution.attempt(defender, trait or usual, modifier, untrained)


def _chosen_guard(resolution: Resolution, answer: Answer, prompt: DefencePrompt) -> _Guard:
    defender = resolution.character(prompt.character)
    return _guard(resolution, defender, _DEFENCES[answer.choice], answer.trait, answer.modifier, answer.untrained)


def _unasked_guard(resolution: Resolution, defender: Character) -> _Guard | None:
    """The guard of a defender who need not be asked."""
    if defender.defence is None and resolution.can_act(defender):
        return None
    try:
        return _guard(resolution, defender, defender.defence or "none", defender.defence_trait)
    except Refusal:
        # A standing defence that the sheet cannot roll is no fault of the attacker's, nor theirs to learn of.
        return None


def _exchange(resolution: Resolution, attack: DefencePrompt, guard: _Guard, supplied: list[int] | None) -> None:
    attacker, defender, manoeuvre = attack.attempt.character, attack.character, attack.manoeuvre
    defence, guarding = guard
    verdict = resolution.roll(attack.attempt, attack.sealed, "strike")
    hit = lands(verdict, resolution.roll(guarding, supplied, "defence") if guarding else None)
    resolution.tell(Struck(attacker, defence, hit, defender, attack.weapon_name, manoeuvre))
    if not hit:
        return
    match manoeuvre:
        case None:
            blow = Blow(attack.weapon, verdict, melee=True, damage_roll=attack.damage_roll)
            hit_points.wound(resolution, attacker, defender, blow)
        case "disarm":
            weapons.disarm(resolution, resolution.character(defender))
        case "break_free":
            holds = resolution.character(attacker).holds
            resolution.update(attacker, holds=[hold for hold in holds if hold.by != defender])
        case _:
            holds = resolution.character(defender).holds
            if Hold(manoeuvre, attacker) not in holds:
                resolution.update(defender, holds=[*holds, Hold(manoeuvre, attacker)])
