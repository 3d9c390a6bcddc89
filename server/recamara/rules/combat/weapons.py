"""Weapons that are dropped, picked up and passed on. Each takes its count along (A15)."""

from msgspec.structs import replace

from recamara.rules.combat import actions
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Weapon
from recamara.rules.text.names import public_weapon_id, unused
from recamara_protocol.commands import DropWeapon, MoveWeapon, PickUpWeapon
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import WeaponMoved
from recamara_protocol.sheets import MAX_WEAPONS


def require_in_hand(resolution: Resolution, character: Character, weapon: Weapon) -> None:
    if weapon.dropped:
        resolution.refuse("weapon_dropped", f"{weapon.name} is on the ground", character.id, weapon.name)


def wield(resolution: Resolution, character: Character, weapon: Weapon) -> None:
    if character.last_used != weapon.id:
        resolution.update(character.id, last_used=weapon.id)


def disarm(resolution: Resolution, character: Character) -> None:
    if weapon := _in_hand(character):
        _let_fall(resolution, character, weapon)


def drop(resolution: Resolution, command: DropWeapon) -> None:
    character = resolution.character(command.character)
    weapon = character.weapon(command.weapon)
    _handle(resolution, character, weapon)
    _let_fall(resolution, character, weapon)


def pick_up(resolution: Resolution, command: PickUpWeapon) -> None:
    character = resolution.character(command.character)
    weapon = character.weapon(command.weapon)
    if not weapon.dropped:
        raise Refusal("stale", f"{weapon.name} is not on the ground")
    resolution.require_conscious(character)
    actions.spend(resolution, character.id, "simple")
    resolution.save_weapon(character.id, replace(weapon, dropped=False))
    resolution.tell(WeaponMoved(character.id, weapon.name, "picked_up"))


def move(resolution: Resolution, command: MoveWeapon) -> None:
    """A player hands a weapon over. The GM just moves it: off the floor, or off a corpse."""
    giver, taker = resolution.character(command.character), resolution.character(command.target)
    weapon = giver.weapon(command.weapon)
    if taker.id == giver.id:
        raise invalid("target", "conflict", f"{giver.name} already has it")
    if not resolution.by_gm:
        _handle(resolution, giver, weapon)
    if len(taker.weapons) >= MAX_WEAPONS:
        raise Refusal("too_many", f"{taker.name} can carry no more", value=weapon.name, character=taker.id)
    wanted = public_weapon_id(weapon.name) if taker.owners and not giver.owners else weapon.id
    taken = replace(weapon, id=unused(wanted, {held.id for held in taker.weapons}), dropped=False)
    resolution.update(giver.id, weapons=[held for held in giver.weapons if held is not weapon])
    resolution.update(taker.id, weapons=[*taker.weapons, taken])
    resolution.tell(WeaponMoved(giver.id, weapon.name, "given", taker.id))


def _in_hand(character: Character) -> Weapon | None:
    """The weapon last attacked with or, failing that, the first on the sheet."""
    held = [weapon for weapon in character.weapons if not weapon.dropped]
    return next((weapon for weapon in held if weapon.id == character.last_used), held[0] if held else None)


def _handle(resolution: Resolution, character: Character, weapon: Weapon) -> None:
    resolution.require_conscious(character)
    require_in_hand(resolution, character, weapon)
    actions.spend(resolution, character.id, "simple")


def _let_fall(resolution: Resolution, character: Character, weapon: Weapon) -> None:
    resolution.save_weapon(character.id, replace(weapon, dropped=True))
    resolution.tell(WeaponMoved(character.id, weapon.name, "dropped"))
