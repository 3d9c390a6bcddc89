"""Contests (H29): opposed checks that move the gap between a pursuer and their quarry, and do nothing else."""

from msgspec.structs import replace

from recamara.rules.checks.simple import best_attempt
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.contests import Contest
from recamara.rules.model.prompts import Asked
from recamara_protocol.base import Visibility
from recamara_protocol.commands import EndContest, RollContest, StartContest
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import ContestCleared, ContestEnded, ContestMoved, ContestStarted

MAX_CONTESTS = 10


def start(resolution: Resolution, command: StartContest) -> None:
    pursuer, quarry = resolution.character(command.character), resolution.character(command.opponent)
    gap, length = command.gap or command.length // 2, command.length
    if quarry.id == pursuer.id:
        raise invalid("opponent", "conflict", "nobody can chase themselves")
    if gap >= length:
        raise invalid("gap", "conflict", "it must be less than the length")
    if len(resolution.all(Contest)) >= MAX_CONTESTS:
        raise Refusal("too_many", f"a table holds {MAX_CONTESTS} contests")
    trait = best_attempt(resolution, pursuer, Asked(command.trait)).trait
    theirs = best_attempt(resolution, quarry, Asked(command.opponent_trait or trait)).trait
    for side in pursuer, quarry:
        resolution.require_conscious(side)
    resolution.put(Contest(resolution.dice.random_id("contest"), pursuer.id, trait, quarry.id, theirs, gap, length))
    resolution.tell(ContestStarted(pursuer.id, quarry.id, gap, length))


def roll(resolution: Resolution, command: RollContest) -> None:
    """While either side is hidden both rolls are blind, since the other's alone would give the contest away."""
    contest = _find(resolution, command.contest)
    if contest.winner:
        raise Refusal("stale", "that contest has been won")
    pursuer, quarry = map(resolution.character, contest.sides)
    chasing = best_attempt(resolution, pursuer, Asked(contest.trait, command.modifier))
    fleeing = best_attempt(resolution, quarry, Asked(contest.opponent_trait, command.opponent_modifier))
    for side in pursuer, quarry:
        resolution.require_conscious(side)
    visibility: Visibility = "blind" if pursuer.hidden or quarry.hidden else "public"
    chased = resolution.roll(chasing, command.roll, "opposed", visibility).rank
    fled = resolution.roll(fleeing, command.opponent_roll, "opposed", visibility).rank
    step = (fled > chased) - (chased > fled)
    contest = replace(contest, gap=contest.gap + step, rounds=contest.rounds + 1)
    resolution.put(contest)
    resolution.tell(ContestMoved(*contest.sides, contest.gap, contest.length, step))
    if contest.winner:
        resolution.tell(ContestEnded(*contest.sides, contest.winner))


def end(resolution: Resolution, command: EndContest) -> None:
    _remove(resolution, _find(resolution, command.contest))


def forget(resolution: Resolution, character_id: str) -> None:
    """A contest does not outlast either of its sides."""
    for contest in resolution.all(Contest):
        if character_id in contest.sides:
            _remove(resolution, contest)


def _remove(resolution: Resolution, contest: Contest) -> None:
    resolution.remove(Contest, contest.id)
    resolution.tell(ContestCleared(*contest.sides) if contest.winner else ContestEnded(*contest.sides))


def _find(resolution: Resolution, contest_id: str) -> Contest:
    contest = resolution.get(Contest, contest_id)
    if contest is None:
        raise Refusal("stale", "that contest is no longer on the table")
    return contest
