"""A burst's exact odds. The GM's allow for the gun running dry on the way, and a player's suppose that it will not."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from recamara.games.sombra import bursts, checks
from recamara.rules.ammunition import counter
from recamara.rules.combat import shots
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Attempt
from recamara_protocol.commands import Shoot
from recamara_protocol.queries import BulletOdds, OddsResult
from recamara_protocol.sheets import Settings


class _Outcome(NamedTuple):
    hit: bool
    critical: bool
    marks: bool


_Chances = dict[_Outcome, float]


def shot_odds(resolution: Resolution, command: Shoot) -> OddsResult:
    if not command.burst:
        return shots.shot_odds(resolution, bursts.single_shot(command))
    gun, bullets = bursts.take_the_burst(resolution, command)
    attempts = [bursts.numbered(resolution, attempt, number) for number, (_, attempt) in enumerate(bullets, 1)]
    chances = [_chances(attempt, resolution.settings) for attempt in attempts]
    fired, marks_left = len(bullets), None
    if resolution.by_gm and gun.mode == "narrative" and not gun.weapon.ammo.dry:
        marks_left = counter.marks_left(gun.weapon)
    elif gun.mode == "counted":  # Only a forced burst has fewer rounds than bullets.
        fired = counter.rounds_left(gun.weapon)
    odds = OddsResult(
        trait=attempts[0].trait,
        target=attempts[0].base,
        modifiers=attempts[0].modifiers,
        success=_at_least_one(lambda outcome: outcome.hit, chances[:fired], marks_left),
        critical=_at_least_one(lambda outcome: outcome.critical, chances[:fired], marks_left),
        bullets=[
            BulletOdds(attempt.modifiers, _at_least_one(lambda outcome: outcome.hit, [own], None), target)
            for (target, _), attempt, own in zip(bullets, attempts, chances, strict=True)
        ],
    )
    return shots.with_ammunition(resolution, gun, odds, rolls=len(bullets), rounds=len(bullets))


def _at_least_one(wanted: Callable[[_Outcome], bool], bullets: list[_Chances], marks_left: int | None) -> float:
    """Follows the bursts that have had no such bullet yet, by the marks that they have taken."""
    found, firing = 0.0, {0: 1.0}
    for chances in bullets:
        following: dict[int, float] = defaultdict(float)
        for (marks, reached), (outcome, chance) in product(firing.items(), chances.items()):
            if wanted(outcome):
                found += reached * chance
            elif marks_left is None:
                following[0] += reached * chance
            elif marks + outcome.marks < marks_left:
                following[marks + outcome.marks] += reached * chance
        firing = following
    return min(1.0, round(found, 15))


def _chances(attempt: Attempt, settings: Settings) -> _Chances:
    room = attempt.base - sum(modifier.value for modifier in attempt.modifiers)
    # Three d10 total from 3 to 30, so any room beyond those rolls as they do.
    return _chances_under(max(3, min(30, room)), settings.high_threshold, settings.ammo_dice == "secret")


@lru_cache(maxsize=256)
def _chances_under(room: int, threshold: int, secret_pair: bool) -> _Chances:
    """From all 1,000 rolls. With a secret pair, the mark has nothing to do with the roll (A14)."""
    attempt, settings = Attempt("", "", room), Settings(high_threshold=threshold)
    pairs = Counter(counter.earns_mark(list(pair), threshold) for pair in product(range(1, 11), repeat=2))
    ways: Counter[_Outcome] = Counter()
    for faces in map(list, product(range(1, 11), repeat=3)):
        verdict = checks.judge(attempt, faces, settings)
        marking = pairs if secret_pair else {counter.earns_mark(checks.quality_dice(faces), threshold): 1}
        for marks, count in marking.items():
            ways[_Outcome(verdict.success, verdict.grade == "critical", marks)] += count
    return {outcome: count / ways.total() for outcome, count in ways.items()}
