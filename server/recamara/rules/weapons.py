"""Weapons that are dropped, picked up and passed on. Each takes its count along (A15)."""

from msgspec.structs import replace

from recamara.rules import actions
from recamara.rules.character import Character, Weapon
from recamara.rules.draft import Draft
from recamara.rules.names import unused
from recamara_protocol.commands import DropWeapon, MoveWeapon, PickUpWeapon
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import WeaponMoved
from recamara_protocol.sheets import MAX_WEAPONS


def require_in_hand(draft: Draft, weapon: Weapon) -> None:
    if weapon.dropped:
        draft.refuse("weapon_dropped", f"{weapon.name} is on the ground")


def wield(draft: Draft, character: Character, weapon: Weapon) -> None:
    if character.last_used != weapon.id:
        draft.update(character.id, last_used=weapon.id)


def disarm(draft: Draft, character: Character) -> None:
    if weapon := _in_hand(character):
        _let_fall(draft, character, weapon)


def drop(draft: Draft, command: DropWeapon) -> None:
    character = draft.character(command.character)
    weapon = character.weapon(command.weapon)
    _handle(draft, character, weapon)
    _let_fall(draft, character, weapon)


def pick_up(draft: Draft, command: PickUpWeapon) -> None:
    character = draft.character(command.character)
    weapon = character.weapon(command.weapon)
    if not weapon.dropped:
        raise Refusal("stale", f"{weapon.name} is not on the ground")
    draft.require_conscious(character)
    actions.spend(draft, character.id, "simple")
    draft.save_weapon(character.id, replace(weapon, dropped=False))
    draft.tell(WeaponMoved(character.id, weapon.name, "picked_up"))


def move(draft: Draft, command: MoveWeapon) -> None:
    """A player hands a weapon over. The GM just moves it: off the floor, or off a corpse."""
    giver, taker = draft.character(command.character), draft.character(command.target)
    weapon = giver.weapon(command.weapon)
    if taker.id == giver.id:
        raise invalid("target", "conflict", f"{giver.name} already has it")
    if not draft.by_gm:
        _handle(draft, giver, weapon)
    if len(taker.weapons) >= MAX_WEAPONS:
        raise Refusal("too_many", f"{taker.name} can carry no more")
    taken = replace(weapon, id=unused(weapon.id, {held.id for held in taker.weapons}), dropped=False)
    draft.update(giver.id, weapons=[held for held in giver.weapons if held is not weapon])
    draft.update(taker.id, weapons=[*taker.weapons, taken])
    draft.tell(WeaponMoved(giver.id, weapon.name, "given", taker.id))


def _in_hand(character: Character) -> Weapon | None:
    """The weapon last attacked with or, failing that, the first on the sheet."""
    held = [weapon for weapon in character.weapons if not weapon.dropped]
    return next((weapon for weapon in held if weapon.id == character.last_used), held[0] if held else None)


def _handle(draft: Draft, character: Character, weapon: Weapon) -> None:
    draft.require_conscious(character)
    require_in_hand(draft, weapon)
    actions.spend(draft, character.id, "simple")


def _let_fall(draft: Draft, character: Character, weapon: Weapon) -> None:
    draft.save_weapon(character.id, replace(weapon, dropped=True))
    draft.tell(WeaponMoved(character.id, weapon.name, "dropped"))
