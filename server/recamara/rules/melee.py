"""Melee: an attack, the defender's choice, and what a blow or a manoeuvre does (H10, S3)."""

from contextlib import suppress

from msgspec.structs import replace

from recamara.rules import actions, chances, harm, weapons
from recamara.rules.character import Character, Hold
from recamara.rules.draft import Draft
from recamara.rules.prompts import DefencePrompt
from recamara.rules.rolls import Attempt, Blow, lands
from recamara_protocol.base import Defence
from recamara_protocol.commands import Answer, Release, Strike
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Released, StrikeDeclared, Struck
from recamara_protocol.queries import OddsResult

_DEFENCES: dict[str, Defence] = {"dodge": "dodge", "parry": "parry", "none": "none"}

_Guard = tuple[Defence, Attempt | None]
"""A defender's choice, and the roll that it takes."""


def strike(draft: Draft, command: Strike) -> None:
    """No die is thrown, or shown, until the defender has chosen."""
    attack = _declare(draft, command)
    if guard := _unasked_guard(draft, draft.character(command.target)):
        _exchange(draft, attack, guard, None)
        return
    draft.tell(StrikeDeclared(command.character, command.target, attack.weapon_name, attack.manoeuvre))
    draft.open(replace(attack, id=draft.new_prompt_id(command.target)))


def answer_defence(draft: Draft, answer: Answer, prompt: DefencePrompt) -> None:
    _exchange(draft, prompt, _chosen_guard(draft, answer, prompt), answer.roll)


def release(draft: Draft, command: Release) -> None:
    draft.update(command.character, holds=[])
    draft.tell(Released(command.character))


def strike_odds(draft: Draft, command: Strike) -> OddsResult:
    attempt = _declare(draft, command).attempt
    odds = chances.odds(draft, attempt)
    if not draft.by_gm:
        return odds
    defender = draft.character(command.target)
    hits: dict[str, float] = {}
    for defence in _DEFENCES.values():
        with suppress(Refusal):  # A defence that the sheet has no skill for has no odds.
            hits[defence] = _chance_to_hit(draft, attempt, _guard(draft, defender, defence))
    guard = _unasked_guard(draft, defender)
    return replace(odds, defences=hits, win=_chance_to_hit(draft, attempt, guard) if guard else None)


def defence_odds(draft: Draft, answer: Answer, prompt: DefencePrompt) -> OddsResult:
    guard = _chosen_guard(draft, answer, prompt)
    if guard[1] is None:
        raise invalid("choice", "bad_choice", "it rolls no dice", answer.choice)
    odds = chances.odds(draft, guard[1])
    if not draft.by_gm:
        return odds
    hit = _chance_to_hit(draft, prompt.attempt, guard)
    return replace(odds, win=1 - hit, lose=hit)


def _chance_to_hit(draft: Draft, attempt: Attempt, guard: _Guard) -> float:
    return chances.chance_to_beat(draft, attempt, guard[1], must_succeed=True)


def _declare(draft: Draft, command: Strike) -> DefencePrompt:
    attacker, defender = draft.character(command.character), draft.character(command.target)
    weapon = None if command.weapon is None else attacker.weapon(command.weapon)
    if defender.id == attacker.id:
        raise invalid("target", "conflict", "nobody can strike themselves")
    trait = command.trait or (weapon and weapon.trait) or "fighting"
    attempt = draft.attempt(attacker, trait, command.modifier, command.untrained, command.physical)
    draft.require_conscious(attacker)
    if weapon:
        weapons.require_in_hand(draft, weapon)
        weapons.wield(draft, attacker, weapon)
    actions.spend(draft, attacker.id, "complex")
    draft.require_room_for_prompt(attacker)
    return DefencePrompt("", defender.id, attempt, command.roll, weapon, command.manoeuvre)


def _guard(
    draft: Draft,
    defender: Character,
    defence: Defence,
    trait: str | None = None,
    modifier: int = 0,
    untrained: str | None = None,
) -> _Guard:
    """Defending costs no action, and the senseless do not do it."""
    if defence == "none" or not draft.can_act(defender):
        return "none", None
    usual = draft.game.BOOK.dodge if defence == "dodge" else "fighting"
    return defence, draft.attempt(defender, trait or usual, modifier, untrained)


def _chosen_guard(draft: Draft, answer: Answer, prompt: DefencePrompt) -> _Guard:
    defender = draft.character(prompt.character)
    return _guard(draft, defender, _DEFENCES[answer.choice], answer.trait, answer.modifier, answer.untrained)


def _unasked_guard(draft: Draft, defender: Character) -> _Guard | None:
    """The guard of a defender who need not be asked."""
    if defender.defence is None and draft.can_act(defender):
        return None
    try:
        return _guard(draft, defender, defender.defence or "none", defender.defence_trait)
    except Refusal:
        # A standing defence that the sheet cannot roll is no fault of the attacker's, nor theirs to learn of.
        return None


def _exchange(draft: Draft, attack: DefencePrompt, guard: _Guard, supplied: list[int] | None) -> None:
    attacker, defender, manoeuvre = attack.attempt.character, attack.character, attack.manoeuvre
    defence, guarding = guard
    verdict = draft.roll(attack.attempt, attack.sealed, "strike")
    hit = lands(verdict, draft.roll(guarding, supplied, "defence") if guarding else None)
    draft.tell(Struck(attacker, defence, hit, defender, attack.weapon_name, manoeuvre))
    if not hit:
        return
    match manoeuvre:
        case None:
            harm.wound(draft, attacker, defender, Blow(attack.weapon, verdict, melee=True))
        case "disarm":
            weapons.disarm(draft, draft.character(defender))
        case "break_free":
            holds = draft.character(attacker).holds
            draft.update(attacker, holds=[hold for hold in holds if hold.by != defender])
        case _:
            holds = draft.character(defender).holds
            if Hold(manoeuvre, attacker) not in holds:
                draft.update(defender, holds=[*holds, Hold(manoeuvre, attacker)])
