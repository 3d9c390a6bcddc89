"""A hit's wound, and what it does at once (S13, S14)."""

from typing import get_args

from msgspec.structs import replace

from recamara.games.sombra import effects, unnoticed
from recamara.games.sombra.damage import deals
from recamara.games.sombra.part import Wound, part_of, update_body
from recamara.rules.combat import hit_points, weapons
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Blow
from recamara_protocol.base import Location, Severity
from recamara_protocol.events import KnockedOut, WoundTaken

STUN_ROUNDS = 2
MINUTES_OUT_A_POINT = 60
MAX_WOUNDS = 30
"""On one body. Past that, the slightest is forgotten."""


def hp_changed(resolution: Resolution, before: Character, supplied: list[int] | None = None) -> None:
    """Whatever is not a hit moves both tallies."""
    if before.part or effects.in_play(resolution.settings):
        effects.follow_hit_points(resolution, before)
        unnoticed.notice_if_felled(resolution, before)


def hit_taken(resolution: Resolution, before: Character, blow: Blow, location: Location | None) -> None:
    if effects.in_play(resolution.settings) and deals(blow.weapon) == "wounds":
        points = before.hp - resolution.character(before.id).hp
        if points and location and not before.wounds.dead:
            _wound(resolution, before, location, points)
        hp_changed(resolution, before)
    elif before.part:
        unnoticed.notice_if_felled(resolution, before)


def _wound(resolution: Resolution, victim: Character, location: Location, points: int) -> None:
    body, severity = part_of(victim).body, effects.severity(points, victim, resolution.settings)
    wound = Wound(body.last_id + 1, location, severity, points, bleeding=severity != "trivial")
    if location == "head" and severity != "trivial":
        wound = replace(wound, rounds_stunned=_stun(resolution, victim.id))
    kept = body.wounds
    if len(kept) >= MAX_WOUNDS:
        slightest = min(kept, key=lambda old: (old.bleeding, get_args(Severity).index(old.severity)))
        kept = [old for old in kept if old is not slightest]
    rounds_past = resolution.encounter.round - 1 if resolution.encounter else 0
    update_body(
        resolution, victim.id, wounds=[*kept, wound], last_id=wound.id, last_round=max(body.last_round, rounds_past)
    )
    doing = effects.named(wound, knocked_out=True)
    resolution.tell(WoundTaken(victim.id, location, severity, doing, effects.ROUNDS_A_POINT.get(severity)))

    if severity == "serious" and location == "head":
        _knock_out(resolution, victim.id, points * MINUTES_OUT_A_POINT)
    elif severity == "serious" and location == "arms":
        weapons.disarm(resolution, resolution.character(victim.id))


def _stun(resolution: Resolution, victim: str) -> int:
    """The round under way is not one of the two for someone who has had their turn in it."""
    has_acted = resolution.encounter is not None and victim in resolution.encounter.finished
    return STUN_ROUNDS + has_acted


def _knock_out(resolution: Resolution, victim: str, minutes: int) -> None:
    before = resolution.character(victim)
    wakes_at = max(resolution.clock + minutes, part_of(before).body.wakes_at or 0)
    resolution.update_wounds(victim, unconscious=True)
    update_body(resolution, victim, wakes_at=wakes_at, rounds_out=0)
    hit_points.tell_condition(resolution, before)
    resolution.tell(KnockedOut(victim, wakes_at - resolution.clock))
