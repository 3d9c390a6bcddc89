"""Game time: waking, the hourly Luck checks of an untreated wound, and the GM's say over a death (H17 to H21)."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from msgspec.structs import replace

from recamara.games.hardboiled import luck, wounds
from recamara.games.hardboiled.part import injury_of, update_injury
from recamara.games.hardboiled.prompts import DeadlinePrompt, DeathPrompt
from recamara.rules.checks import chances
from recamara.rules.clock import advanced
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import AnyPrompt
from recamara_protocol.commands import AdvanceClock, Answer
from recamara_protocol.events import Spared, Treated
from recamara_protocol.queries import AtRisk

MAX_CHECKS = 2_000
"""The clock stops short after this many Luck checks: with a Luck of 100 they would never end."""

_Fate = DeadlinePrompt | DeathPrompt


def advance(resolution: Resolution, command: AdvanceClock) -> None:
    """While the GM is being asked, the minutes wait with the question."""
    fates = _fates(resolution.prompts())
    _run(resolution, max([resolution.clock, *(fate.until for fate in fates)]) + command.minutes)


def answer_fate(resolution: Resolution, answer: Answer, prompt: _Fate) -> None:
    patient = prompt.character
    if answer.choice == "dies":
        hit_points.die(resolution, patient, prompt.peril)
    elif answer.choice == "roll":
        # A GM who throws their own dice is asked again each hour.
        update_injury(resolution, patient, left_to_luck=answer.roll is None)
        _hourly_check(resolution, patient, prompt.until, answer.roll, answer.modifier)
    else:
        if prompt.peril == "untreated":
            wounds.stop_luck_checks(resolution, patient)
            rescue = Treated(patient)
        else:
            wounds.stabilise(resolution, patient)
            rescue = Treated(patient, prompt.peril)
        resolution.tell(rescue if answer.choice == "treated" else Spared(patient))


def lives_at_risk(resolution: Resolution, minutes: int) -> list[AtRisk]:
    """Whoever still needs first aid dies (H19), and an untreated wound must pass a Luck check each hour (H17)."""
    at_risk = []
    for character in resolution.characters():
        injury = injury_of(character)
        if injury.needs_first_aid:
            at_risk.append(AtRisk(character.id, "no_first_aid", 1))
        elif luck.is_waiting(resolution, character.id):  # H28
            survives = chances.odds(resolution, resolution.attempt(character, "luck")).success
            at_risk.append(AtRisk(character.id, "no_first_aid", 1 - survives))
        elif injury.luck_check_at is not None and injury.luck_check_at <= resolution.clock + minutes:
            checks = 1 + (resolution.clock + minutes - max(injury.luck_check_at, resolution.clock)) // wounds.HOUR
            lucky = chances.odds(resolution, resolution.attempt(character, "luck")).success
            at_risk.append(AtRisk(character.id, "untreated", 1 - lucky**checks))
    return at_risk


def settle(resolution: Resolution) -> None:
    """Withdraw the questions that healing or treatment has answered. When none is left, the clock runs on."""
    until = max((fate.until for fate in _fates(resolution.before.prompts.values())), default=None)
    if until is None:
        return
    for fate in _fates(resolution.prompts()):
        if not _in_peril(resolution, fate):
            resolution.close(fate)
        elif fate.until < until:
            resolution.save_prompt(replace(fate, until=until))
    if until > resolution.clock and not _fates(resolution.prompts()):
        _run(resolution, until)


def _fates(prompts: Iterable[AnyPrompt]) -> list[_Fate]:
    return [prompt for prompt in prompts if isinstance(prompt, _Fate)]


def _in_peril(resolution: Resolution, fate: _Fate) -> bool:
    injury = injury_of(resolution.character(fate.character))
    if fate.peril == "no_first_aid":
        return injury.needs_first_aid
    return injury.luck_check_at is not None and (
        isinstance(fate, DeathPrompt) or injury.luck_check_at <= resolution.clock
    )


def _run(resolution: Resolution, until: int) -> None:
    start, first_event = resolution.clock, len(resolution.events)
    # Outside an encounter, first aid is in time until the clock moves (H19). Those who are asked about stop it.
    bleeding = [
        c for c in resolution.characters() if injury_of(c).needs_first_aid and injury_of(c).dies_after_round is None
    ]
    for owned in (True, False):
        if not _fates(resolution.prompts()):
            for character in bleeding:
                if bool(character.owners) == owned:
                    wounds.face_death(resolution, character, "no_first_aid", until)
    if not _fates(resolution.prompts()):
        _pass_time(resolution, until)
    fates = _fates(resolution.prompts())
    for fate in fates:
        resolution.save_prompt(replace(fate, until=until))
    waiting = until - resolution.clock if fates else 0
    resolution.events.insert(first_event, advanced(resolution, resolution.clock - start, waiting))


def _pass_time(resolution: Resolution, until: int) -> None:
    """Take what falls due in order. A question for the GM stops the clock at the end of its minute."""
    due = [
        (minute, character.id, is_check)
        for character in resolution.characters()
        for minute, is_check in ((injury_of(character).wakes_at, False), (injury_of(character).luck_check_at, True))
        if minute is not None
    ]
    heapify(due)
    stop, checks = until, 0
    while due and due[0][0] <= stop:
        minute, patient, is_check = heappop(due)
        resolution.clock = max(resolution.clock, minute)
        if not is_check:
            wounds.wake(resolution, patient)
            continue
        character = resolution.character(patient)
        checks += 1
        if character.owners and not injury_of(character).left_to_luck:
            resolution.open(DeadlinePrompt(resolution.new_prompt_id(patient), patient, "untreated", until))
            stop = resolution.clock
        elif _hourly_check(resolution, patient, until):
            heappush(due, (resolution.clock + wounds.HOUR, patient, True))
        elif character.owners:
            stop = resolution.clock
        if checks >= MAX_CHECKS:
            stop = resolution.clock
    resolution.clock = stop


def _hourly_check(
    resolution: Resolution, patient: str, until: int, supplied: list[int] | None = None, modifier: int = 0
) -> bool:
    """The first failure is death (H17). It may happen far from the others, so the table is not shown it."""
    survives = wounds.check_luck(resolution, patient, supplied, "gm", modifier)
    if survives:
        update_injury(resolution, patient, luck_check_at=resolution.clock + wounds.HOUR)
    else:
        wounds.face_death(resolution, resolution.character(patient), "untreated", until)
    return survives
