"""Firing and reloading (H12, A5 to A7)."""

from msgspec.structs import replace

from recamara.rules.ammunition import counter
from recamara.rules.ammunition.gun import Gun
from recamara.rules.checks import chances
from recamara.rules.combat import actions, hit_points, situations
from recamara.rules.combat.weapons import require_in_hand, wield
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt, Blow
from recamara_protocol.commands import Reload, Shoot
from recamara_protocol.errors import invalid
from recamara_protocol.events import Shot
from recamara_protocol.queries import OddsResult


def shoot(resolution: Resolution, command: Shoot) -> None:
    gun, attempt = take_the_shot(resolution, command)
    attempt = resolution.game.attacking(resolution, attempt)
    if gun.will_click:
        gun.click()
        return
    resolution.tell(fired(gun, command))
    verdict = resolution.roll(attempt, command.roll, "shot")
    gun.fired(verdict, _rounds(gun, command))

    blow = Blow(gun.weapon, verdict, burst=command.burst, damage_roll=command.damage_roll)
    for victim in resolution.game.shot_fired(resolution, command, blow):
        hit_points.wound(resolution, command.character, victim, blow)


def fired(gun: Gun, shot: Shoot) -> Shot:
    return Shot(*gun.whose, shot.target, shot.also, shot.distance, shot.band, shot.burst, shot.distances)


def shot_odds(resolution: Resolution, command: Shoot) -> OddsResult:
    gun, attempt = take_the_shot(resolution, command)
    odds = chances.odds(resolution, resolution.game.attacking(resolution, attempt))
    return with_ammunition(resolution, gun, odds, rolls=1, rounds=_rounds(gun, command))


def with_ammunition(resolution: Resolution, gun: Gun, odds: OddsResult, *, rolls: int, rounds: int) -> OddsResult:
    """Adds what the GM alone is told: whether the gun will click, or may run dry."""
    if not resolution.by_gm or gun.mode == "off":
        return odds
    if gun.mode == "counted":
        return replace(odds, runs_dry=float(rounds >= counter.rounds_left(gun.weapon)))
    runs_dry = 0.0 if gun.weapon.ammo.dry else counter.chances_dry(rolls, gun.weapon, resolution.settings)[-1]
    return replace(odds, runs_dry=runs_dry, click=gun.will_click)


def take_the_shot(resolution: Resolution, command: Shoot) -> tuple[Gun, Attempt]:
    """Everything up to the trigger. None of it looks at the counter, so a click passes the same checks (A6)."""
    shooter = resolution.character(command.character)
    targets = [resolution.character(target) for target in targets_of(command)]
    for bystander in command.bystanders:
        resolution.character(bystander)
    gun = Gun(resolution, shooter, command.weapon)
    if command.damage_roll:
        hit_points.require_damage_dice(resolution, gun.weapon, command.damage_roll, "damage_roll")
    if command.distance is not None and command.band:
        raise invalid("band", "conflict", "give a distance or a band, not both")
    if command.rolls:
        raise resolution.not_in_this_game("rolls")
    if command.also or command.bystanders:
        resolution.require_feature("strays", "also" if command.also else "bystanders")
        resolution.require_room_for_prompt(shooter)

    attempt = _bare_attempt(resolution, shooter, command, gun)
    resolution.require_conscious(shooter)
    require_in_hand(resolution, shooter, gun.weapon)
    attempt = _with_circumstances(resolution, attempt, shooter, targets, command, gun)
    require_sight(resolution, command)
    gun.require_magazine()
    gun.require_rounds(_rounds(gun, command))

    if gun.known_empty:  # A7
        actions.spend(resolution, shooter.id, "simple", "complex")
        gun.reload()
    else:
        actions.spend(resolution, shooter.id, "complex")
    wield(resolution, shooter, gun.weapon)
    return gun, attempt


def require_sight(resolution: Resolution, shot: Shoot) -> None:
    """With several targets, the shot does not say which of them is out of sight."""
    if not shot.in_sight:
        unseen = resolution.character(shot.target).name if shot.target and not shot.also else None
        resolution.refuse("no_line_of_sight", "the target is not in sight", shot.character, unseen)


def attempt_at(resolution: Resolution, shot: Shoot, gun: Gun) -> Attempt:
    """The roll that this shot would take, with its targets' situations. Nothing is spent."""
    shooter, targets = resolution.character(shot.character), [resolution.character(each) for each in targets_of(shot)]
    return _with_circumstances(resolution, _bare_attempt(resolution, shooter, shot, gun), shooter, targets, shot, gun)


def _bare_attempt(resolution: Resolution, shooter: Character, shot: Shoot, gun: Gun) -> Attempt:
    trait = shot.trait or gun.weapon.trait or resolution.game.book.usual.shoot
    return resolution.attempt(shooter, trait, shot.modifier, shot.untrained, shot.physical)


def _with_circumstances(
    resolution: Resolution, attempt: Attempt, shooter: Character, targets: list[Character], shot: Shoot, gun: Gun
) -> Attempt:
    shot = situations.situated(resolution.game.book, shot, shooter, targets)
    modifiers = [*attempt.modifiers, *resolution.game.shot_modifiers(resolution, gun.weapon, shot)]
    hidden = [target.id for target in targets if target.hidden]
    return replace(attempt, modifiers=modifiers, is_shot=True, hidden_targets=hidden)


def targets_of(command: Shoot) -> list[str]:
    targets = command.also if command.target is None else [command.target, *command.also]
    if command.also and (command.target is None or len(set(targets)) < len(targets)):
        raise invalid("also", "conflict", "further targets need a first one, and each is named once")
    if any(target not in command.also for target in command.distances):
        raise invalid("distances", "conflict", "each is that of one of the further targets")
    return targets


def at_each_target(shot: Shoot) -> list[Shoot]:
    """The shot as it would be at each of its targets alone."""
    if not shot.also:
        return [shot]
    alone = replace(shot, also=[], distances={})
    return [
        replace(alone, target=target, distance=shot.distances[target], band=None)
        if target in shot.distances
        else replace(alone, target=target)
        for target in targets_of(shot)
    ]


def _rounds(gun: Gun, command: Shoot) -> int:
    return gun.weapon.bursts[command.burst] if command.burst else 1


def reload(resolution: Resolution, command: Reload) -> None:
    """It needs no roll, and spends the action whether or not it was needed (A7, A10)."""
    character = resolution.character(command.character)
    gun = Gun(resolution, character, command.weapon)
    resolution.require_conscious(character)
    require_in_hand(resolution, character, gun.weapon)
    gun.require_magazine()
    actions.spend(resolution, character.id, "simple")
    gun.reload()
