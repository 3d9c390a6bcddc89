"""Hit points and the clock, as far as the games agree. Every change of hit points comes through here."""

from msgspec import UNSET
from msgspec.structs import replace

from recamara.rules.character import Character, Wounds
from recamara.rules.draft import Draft
from recamara.rules.rolls import Blow
from recamara_protocol.base import Peril
from recamara_protocol.commands import AdjustHp, AdvanceClock, SetWounds
from recamara_protocol.events import ClockAdvanced, ConditionChanged, HpAdjusted, Wounded, WoundsSet

LOWEST_HP = -100_000


def wound(draft: Draft, attacker: str, victim: str, blow: Blow) -> None:
    damage = draft.game.damage(draft, draft.character(attacker), victim, blow)
    before = _shift(draft, victim, -damage.amount)
    draft.tell(Wounded(victim, damage.amount, attacker, damage.dice, damage.location, draft.character(victim).hp))
    follow_up(draft, before)


def heal(draft: Draft, patient: str, amount: int) -> None:
    follow_up(draft, _shift(draft, patient, amount))


def adjust_hp(draft: Draft, command: AdjustHp) -> None:
    before = _shift(draft, command.character, command.amount)
    draft.tell(HpAdjusted(before.id, command.amount, draft.character(before.id).hp))
    follow_up(draft, before, command.roll)


def follow_up(draft: Draft, before: Character, luck_roll: list[int] | None = None) -> None:
    """Apply the wound rules to a character whose hit points, or maximum, were once as in `before`."""
    _tell_condition(draft, before)
    draft.game.hp_changed(draft, before, luck_roll)


def die(draft: Draft, character_id: str, peril: Peril | None = None) -> None:
    before = draft.character(character_id)
    draft.update(character_id, wounds=Wounds(dead=True), aiming=None)
    _tell_condition(draft, before, peril)


def set_wounds(draft: Draft, command: SetWounds) -> None:
    """The GM's last word: nothing is rolled, and whatever is not named stays as it is."""
    before = draft.character(command.character)
    if command.penalised is not None or command.needs_first_aid is not None or command.luck_check_in is not UNSET:
        draft.require_feature("wound_clock", "type")
    draft.tell(WoundsSet(before.id))
    if command.dead or (before.wounds.dead and command.dead is None):
        die(draft, before.id)
        return
    wounds = before.wounds
    if wounds.dead:
        revived = replace(before, wounds=Wounds())
        wounds = Wounds(penalised=draft.game.condition(revived) in ("seriously_wounded", "dying"))
    if command.unconscious not in (None, wounds.unconscious):
        wounds = replace(wounds, unconscious=command.unconscious, wakes_at=None)
    if command.penalised is not None:
        wounds = replace(wounds, penalised=command.penalised, penalised_after_round=None)
    if command.needs_first_aid not in (None, wounds.needs_first_aid):
        deadline = last_round_for_first_aid(draft) if command.needs_first_aid else None
        wounds = replace(wounds, needs_first_aid=command.needs_first_aid, dies_after_round=deadline)
    if command.luck_check_in is not UNSET:
        due = None if command.luck_check_in is None else draft.clock + command.luck_check_in
        wounds = replace(wounds, luck_check_at=due, left_to_luck=False)
    draft.update(before.id, wounds=wounds)
    _tell_condition(draft, before)


def last_round_for_first_aid(draft: Draft) -> int | None:
    """This round or the next. Outside an encounter it is the clock that sets the deadline (H19)."""
    return draft.encounter.round + 1 if draft.encounter else None


def advance_clock(draft: Draft, command: AdvanceClock) -> None:
    """For a game in which nothing hangs on the clock."""
    draft.clock += command.minutes
    draft.tell(ClockAdvanced(command.minutes, draft.clock))


def _shift(draft: Draft, character_id: str, amount: int) -> Character:
    """Move the hit points, never above the maximum, and return the character as they were."""
    before = draft.character(character_id)
    draft.update(character_id, hp=max(LOWEST_HP, min(before.max_hp, before.hp + amount)))
    return before


def _tell_condition(draft: Draft, before: Character, peril: Peril | None = None) -> None:
    condition = draft.game.condition(draft.character(before.id))
    if condition != draft.game.condition(before):
        draft.tell(ConditionChanged(before.id, condition, peril))
