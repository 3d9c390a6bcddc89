"""Stun, knock-out and bleeding, which run by rounds and by the clock alike (S14)."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from recamara.games.sombra import effects
from recamara.games.sombra.part import Body, Wound, part_of, update_body
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.evenings import Convalescence
from recamara_protocol.events import Bled, Woke
from recamara_protocol.queries import AtRisk

ROUNDS_A_MINUTE = 16


def round_ended(resolution: Resolution, number: int) -> None:
    if not effects.in_play(resolution.settings):
        return
    for character in resolution.characters():
        body = part_of(character).body
        if number > body.last_round and _is_running(body):
            update_body(resolution, character.id, last_round=number)
            if body.wakes_at is not None:  # Rounds do not move the clock, so they bring the waking nearer.
                minutes, rounds = divmod(body.rounds_out + 1, ROUNDS_A_MINUTE)
                update_body(resolution, character.id, wakes_at=body.wakes_at - minutes, rounds_out=rounds)
            _pass(resolution, character.id, 1)


def encounter_ended(resolution: Resolution) -> None:
    for character in resolution.characters():
        update_body(resolution, character.id, last_round=0)


def settle(resolution: Resolution) -> None:
    if resolution.before.prompts or effects.in_play(resolution.settings):
        effects.withdraw_answered(resolution)


def pass_time(resolution: Resolution, until: int, resting: Sequence[str]) -> None:
    """The clock stops at the minute in which a player's character bleeds to the maximum of wounds.

    So it does for anyone in sight who rests. A stop for someone hidden would show the players that they are there.
    """
    wanted = until - resolution.clock
    watched = [each for each in resolution.characters() if each.owners or (each.id in resting and not each.hidden)]
    lasts = {character.id: _minutes_to_the_maximum(resolution, character, wanted) for character in watched}
    minutes = min([wanted, *lasts.values()])

    resolution.clock += minutes
    for character in resolution.characters():
        if _is_running(part_of(character).body):
            _pass(resolution, character.id, minutes * ROUNDS_A_MINUTE)
    for prompt in effects.asked(resolution):
        if lasts.get(prompt.character) == minutes:
            resolution.save_prompt(replace(prompt, until=resolution.clock))


def lives_at_risk(resolution: Resolution, rest: Convalescence) -> list[AtRisk]:
    """A wound bleeds at least a point a minute, which leaves no time for a day's healing."""
    minutes = rest.day_ends[-1] - resolution.clock
    return [
        AtRisk(character.id, "wounds", 1)
        for character in resolution.characters()
        if _minutes_to_the_maximum(resolution, character, minutes) <= minutes
    ]


def _minutes_to_the_maximum(resolution: Resolution, character: Character, limit: int) -> int:
    """How long bleeding takes to bring the wounds there, or more than `limit` if it does not within that."""
    room = character.max_hp - part_of(character).body.wound_points
    if room <= 0 or not effects.wounds_of(character, resolution.settings):
        return limit + 1
    return bisect_left(range(limit + 1), room, key=lambda minutes: _blood_lost(character, minutes * ROUNDS_A_MINUTE))


def _is_running(body: Body) -> bool:
    return body.wakes_at is not None or any(wound.bleeding or wound.rounds_stunned for wound in body.wounds)


def _pass(resolution: Resolution, character_id: str, rounds: int) -> None:
    character = resolution.character(character_id)
    body = part_of(character).body
    if effects.in_play(resolution.settings):
        update_body(resolution, character_id, wounds=[_after(wound, rounds) for wound in body.wounds])
        if lost := _blood_lost(character, rounds):
            _bleed(resolution, character_id, lost)
    if body.wakes_at is not None and body.wakes_at <= resolution.clock:
        wake(resolution, character_id)


def _after(wound: Wound, rounds: int) -> Wound:
    bled = (wound.rounds_bled + rounds) % effects.ROUNDS_A_POINT[wound.severity] if wound.bleeding else 0
    return replace(wound, rounds_bled=bled, rounds_stunned=max(0, wound.rounds_stunned - rounds))


def _blood_lost(character: Character, rounds: int) -> int:
    """No further than the maximum of wounds, where it is the GM who decides."""
    body = part_of(character).body
    bleeding = (wound for wound in body.wounds if wound.bleeding)
    points = sum((wound.rounds_bled + rounds) // effects.ROUNDS_A_POINT[wound.severity] for wound in bleeding)
    return max(0, min(points, character.max_hp - body.wound_points))


def _bleed(resolution: Resolution, character_id: str, points: int) -> None:
    before = resolution.character(character_id)
    hp = before.hp + hit_points.real_change(before, -points)
    resolution.update(character_id, hp=hp)
    resolution.tell(Bled(character_id, before.hp - hp, hp))
    hit_points.follow_up(resolution, before)


def wake(resolution: Resolution, character_id: str) -> None:
    """One who has no hit points left stays down, and is not seen to come round."""
    before = resolution.character(character_id)
    resolution.update_wounds(character_id, unconscious=False)
    update_body(resolution, character_id, wakes_at=None, rounds_out=0)
    if before.hp > 0:
        resolution.tell(Woke(character_id))
    hit_points.tell_condition(resolution, before)
