"""A burst: one action, with a roll for each bullet (S11)."""

from msgspec.structs import replace

from recamara.games.sombra import turns
from recamara.games.sombra.book import BOOK
from recamara.rules.ammunition import counter
from recamara.rules.ammunition.gun import Gun
from recamara.rules.combat import hit_points, shots
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Attempt, Blow
from recamara_protocol.commands import Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import BulletFired, Modifier

FURTHER_TARGET = 5

Bullet = tuple[str | None, Attempt]
"""Its target, and its roll before the count of attacks."""


def shoot(resolution: Resolution, command: Shoot) -> None:
    if not command.burst:
        shots.shoot(resolution, single_shot(command))
        return
    rolls = typed_rolls(command)
    gun, bullets = take_the_burst(resolution, command)
    if not gun.will_click:
        resolution.tell(shots.fired(gun, command))
    known = counter.status(gun.weapon, resolution.settings)
    damage_roll = command.damage_roll
    for number, (target, aimed) in enumerate(bullets, 1):
        attempt = numbered(resolution, aimed, number)
        # Read afresh, since the last bullet may have changed whoever holds it.
        gun = Gun(resolution, resolution.character(command.character), command.weapon)
        if gun.will_click:
            gun.click()
            return
        resolution.tell(BulletFired(command.character, number, target))
        verdict = resolution.roll(attempt, rolls[number - 1] if number <= len(rolls) else None, "shot")
        gun.fired(verdict, 1)
        if target and verdict.success:
            hit_points.wound(resolution, command.character, target, Blow(gun.weapon, verdict, damage_roll=damage_roll))
            damage_roll = None  # Typed damage dice are the first hit's.
        if counter.status(gun.weapon, resolution.settings) != known:
            return


def typed_rolls(command: Shoot) -> list[list[int]]:
    """The first bullets' faces. The server throws for the rest, so how many are needed gives nothing away."""
    if command.roll and command.rolls:
        raise invalid("rolls", "conflict", "give a roll or rolls, not both")
    return [command.roll] if command.roll else command.rolls


def single_shot(command: Shoot) -> Shoot:
    """With no burst there is one bullet, and the first of `rolls` is its own."""
    return replace(command, roll=typed_rolls(command)[0], rolls=[]) if command.rolls else command


def take_the_burst(resolution: Resolution, command: Shoot) -> tuple[Gun, list[Bullet]]:
    """Everything up to the trigger, with no look at the counter (A6)."""
    gun = Gun(resolution, resolution.character(command.character), command.weapon)
    rate = gun.weapon.rate_of_fire or 1
    resolution.require_extra("bursts", "burst")
    if command.burst != "full" or rate == 1:
        raise invalid("burst", "bad_choice", f"{gun.weapon.name} has no {command.burst} burst", command.burst)
    singles = shots.at_each_target(replace(command, burst=None, rolls=[]))
    targets = [shot.target for shot in singles]
    if len(targets) > rate:
        raise invalid("also", "too_large", f"{gun.weapon.name} fires only {rate} bullets")
    gun.require_rounds(rate)
    if command.also:
        shots.require_sight(resolution, command)

    first, *further = singles
    gun, attempt = shots.take_the_shot(resolution, first)
    attempts = [attempt]
    for changes, shot in enumerate(further, 1):
        measured = shot.target in command.distances and gun.weapon.range_edges
        attempt = shots.attempt_at(resolution, _without_named_range(shot) if measured else shot, gun)
        attempts.append(attempt.plus(Modifier("further_target", FURTHER_TARGET * changes)))
    each, spare = divmod(rate, len(targets))
    shares = enumerate(zip(targets, attempts, strict=True))
    return gun, [bullet for place, bullet in shares for _ in range(each + (place < spare))]


def _without_named_range(shot: Shoot) -> Shoot:
    """It is the first target's, and one with a distance of its own is at the range which that picks."""
    others = [preset.id for preset in BOOK.pick_presets(shot.presets) if preset not in BOOK.range_presets]
    return replace(shot, presets=others)


def numbered(resolution: Resolution, attempt: Attempt, number: int) -> Attempt:
    """Bullets share the count of the turn's attacks. Where none is kept, they count from the burst's first."""
    attempt = resolution.game.attacking(resolution, attempt)
    if turns.counts_attacks(resolution, attempt.character):
        return attempt
    return attempt.plus(*turns.further_attack(resolution.character(attempt.character), number))
