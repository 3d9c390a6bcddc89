"""Hit points, as far as the games agree. Every change to them comes through here."""

from msgspec import UNSET

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Weapon, Wounds
from recamara.rules.model.rolls import Blow, Damage
from recamara_protocol.base import Peril
from recamara_protocol.commands import SetWounds
from recamara_protocol.errors import invalid
from recamara_protocol.events import ConditionChanged, HpAdjusted, Modifier, Thrown, Wounded, WoundsSet

LOWEST_HP = -100_000


def wound(resolution: Resolution, attacker: str, victim: str, blow: Blow) -> None:
    before = resolution.character(victim)
    damage = resolution.game.damage(resolution, resolution.character(attacker), victim, blow)
    _take(resolution, before, damage, attacker, supplied=bool(blow.damage_roll and damage.dice))
    tell_condition(resolution, before)
    resolution.game.hit_taken(resolution, before, blow, damage.location)


def hurt(resolution: Resolution, victim: str, points: int, dice: list[Thrown]) -> None:
    """Damage that is nobody's attack."""
    before = resolution.character(victim)
    beyond_the_dice = Modifier("other", points - Damage(dice, []).amount)
    _take(resolution, before, Damage(dice, [beyond_the_dice]), None, supplied=False)
    follow_up(resolution, before)


def _take(resolution: Resolution, before: Character, damage: Damage, source: str | None, *, supplied: bool) -> None:
    amount = -real_change(before, -damage.amount)
    parts = [part for part in (*damage.parts, Modifier("minimum", amount - damage.amount)) if part.value]
    hp = before.hp - amount
    resolution.update(before.id, hp=hp)
    resolution.tell(Wounded(before.id, amount, source, damage.dice, damage.location, hp, parts, supplied))


def require_damage_dice(resolution: Resolution, weapon: Weapon | None, faces: list[int], field: str) -> None:
    """Asked before the attack is rolled, so that the refusal says nothing of how it would have gone."""
    dice = resolution.game.book.formula(weapon.damage).dice() if weapon else []
    if len(faces) != len(dice) or any(face > sides for face, sides in zip(faces, dice, strict=True)):
        wanted = " ".join(f"d{sides}" for sides in dice) or "no dice"
        raise invalid(field, "bad_faces", f"this attack's damage throws {wanted}", str(faces))


def heal(resolution: Resolution, patient: str, amount: int) -> None:
    before = resolution.character(patient)
    resolution.update(patient, hp=before.hp + real_change(before, amount))
    follow_up(resolution, before)


def adjust(
    resolution: Resolution, patient: str, amount: int, dice: list[Thrown], supplied: list[int] | None = None
) -> None:
    """`dice` are those that gave the amount, and `supplied` is for any roll that it calls for."""
    before = resolution.character(patient)
    amount = real_change(before, amount)
    resolution.update(patient, hp=before.hp + amount)
    resolution.tell(HpAdjusted(patient, amount, before.hp + amount, dice))
    follow_up(resolution, before, supplied)


def real_change(character: Character, amount: int) -> int:
    """How far that amount moves the hit points: never above the maximum, and never up for the dead."""
    highest = character.hp if character.wounds.dead else character.max_hp
    return max(LOWEST_HP, min(highest, character.hp + amount)) - character.hp


def follow_up(resolution: Resolution, before: Character, supplied: list[int] | None = None) -> None:
    """Apply the wound rules to a character whose hit points, or maximum, were once as in `before`."""
    tell_condition(resolution, before)
    resolution.game.hp_changed(resolution, before, supplied)


def die(resolution: Resolution, character_id: str, peril: Peril | None = None) -> None:
    before = resolution.character(character_id)
    resolution.update(character_id, wounds=Wounds(dead=True))
    resolution.game.died(resolution, character_id)
    tell_condition(resolution, before, peril)


def set_wounds(resolution: Resolution, command: SetWounds) -> None:
    """The GM's last word: nothing is rolled, and whatever is not named stays as it is."""
    before = resolution.character(command.character)
    if command.penalised is not None or command.needs_first_aid is not None or command.luck_check_in is not UNSET:
        resolution.require_feature("wound_clock", "type")
    resolution.tell(WoundsSet(before.id))
    if command.dead or (before.wounds.dead and command.dead is None):
        die(resolution, before.id)
        return
    unconscious = before.wounds.unconscious if command.unconscious is None else command.unconscious
    resolution.update(before.id, wounds=Wounds(unconscious=unconscious))
    resolution.game.wounds_corrected(resolution, before, command)
    tell_condition(resolution, before)


def tell_condition(resolution: Resolution, before: Character, peril: Peril | None = None) -> None:
    condition = resolution.game.condition(resolution.character(before.id))
    if condition != resolution.game.condition(before):
        resolution.tell(ConditionChanged(before.id, condition, peril))
