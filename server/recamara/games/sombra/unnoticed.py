"""Apparent hit points (S15).

A character's `hp` is the figure that they believe, so every rule, view, refusal and token works from it and can give
nothing away. The harm that they have not noticed is a number apart, which nothing reads but this module.
"""

from recamara.games.sombra.part import part_of, update_part
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara_protocol.commands import RevealHarm
from recamara_protocol.errors import Refusal
from recamara_protocol.events import HarmNoticed, HpUnnoticed, Thrown


def true_hp(character: Character) -> int:
    return character.hp - part_of(character).unnoticed


def adjust(resolution: Resolution, character_id: str, amount: int, dice: list[Thrown]) -> None:
    """Unnoticed healing takes back unnoticed harm, and no other."""
    before = resolution.character(character_id)
    truth = max(hit_points.LOWEST_HP, min(true_hp(before) + amount, before.hp))
    update_part(resolution, character_id, unnoticed=before.hp - truth)
    resolution.tell(HpUnnoticed(character_id, truth - true_hp(before), truth, dice))
    notice_if_felled(resolution, before)


def notice_if_felled(resolution: Resolution, before: Character) -> None:
    """The true figure puts a character down when it falls to 0, or keeps them there when the apparent one rises."""
    now = resolution.character(before.id)
    if true_hp(now) <= 0 and (true_hp(before) > 0 or now.hp > 0):
        notice(resolution, now.id)


def notice(resolution: Resolution, character_id: str) -> bool:
    """The apparent figure becomes the true one. Returns whether the two differed."""
    truth = true_hp(resolution.character(character_id))
    if truth == resolution.character(character_id).hp:
        return False
    update_part(resolution, character_id, unnoticed=0)
    before = resolution.character(character_id)
    hp = max(hit_points.LOWEST_HP, truth)
    resolution.update(character_id, hp=hp)
    resolution.tell(HarmNoticed(character_id, before.hp - hp, hp))
    hit_points.follow_up(resolution, before)
    return True


def reveal(resolution: Resolution, command: RevealHarm) -> None:
    if not notice(resolution, command.character):
        raise Refusal("stale", "there is no unnoticed harm to reveal", character=command.character)
