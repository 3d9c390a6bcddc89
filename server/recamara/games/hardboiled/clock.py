"""Game time: waking, the hourly Luck checks of an untreated wound, and the GM's say over a death (H17 to H21)."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import fsum

from recamara.games.hardboiled import luck, wounds
from recamara.games.hardboiled.part import injury_of, update_injury
from recamara.games.hardboiled.prompts import DeadlinePrompt, DeathPrompt
from recamara.rules.checks import chances
from recamara.rules.combat import hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.evenings import Convalescence
from recamara.rules.model.prompts import AnyPrompt
from recamara_protocol.commands import Answer
from recamara_protocol.events import Spared, Treated
from recamara_protocol.queries import AtRisk

MAX_CHECKS = 2_000
"""The clock stops short after this many Luck checks: with a Luck of 100 they would never end."""

_Fate = DeadlinePrompt | DeathPrompt


def answer_fate(resolution: Resolution, answer: Answer, prompt: _Fate) -> None:
    patient = prompt.character
    if answer.choice == "dies":
        hit_points.die(resolution, patient, prompt.peril)
    elif answer.choice == "roll":
        # A GM who throws their own dice is asked again each hour.
        update_injury(resolution, patient, left_to_luck=answer.roll is None)
        _hourly_check(resolution, patient, answer.roll, answer.modifier)
    else:
        if prompt.peril == "untreated":
            wounds.stop_luck_checks(resolution, patient)
            rescue = Treated(patient)
        else:
            wounds.stabilise(resolution, patient)
            rescue = Treated(patient, prompt.peril)
        resolution.tell(rescue if answer.choice == "treated" else Spared(patient))


def lives_at_risk(resolution: Resolution, rest: Convalescence) -> list[AtRisk]:
    """Whoever still needs first aid dies (H19), and an untreated wound must pass a Luck check each hour (H17)."""
    at_risk = []
    for character in resolution.characters():
        injury = injury_of(character)
        if injury.needs_first_aid:
            at_risk.append(AtRisk(character.id, "no_first_aid", 1))
            continue
        if luck.is_waiting(resolution, character.id):  # H28
            at_risk.append(AtRisk(character.id, "no_first_aid", 1 - _lucky(resolution, character)))
        if injury.luck_check_at is not None:
            first_check = max(injury.luck_check_at, resolution.clock)
            at_risk.append(AtRisk(character.id, "untreated", _dies_untreated(resolution, character, first_check, rest)))
    return at_risk


def _lucky(resolution: Resolution, character: Character) -> float:
    return chances.odds(resolution, resolution.attempt(character, "luck")).success


def _dies_untreated(resolution: Resolution, character: Character, first_check: int, rest: Convalescence) -> float:
    """Each day's checks are made only if the healing so far has left the wound serious."""
    lucky = _lucky(resolution, character)
    alive = [1.0, *(lucky ** max(0, 1 + (end - first_check) // wounds.HOUR) for end in rest.day_ends)]
    needed = character.max_hp // 2 + 1 - character.hp
    # No healing ends the checks that the GM has set for one whose wound is not serious.
    serious = rest.short_of(character.id, needed) if needed > 0 else [1.0] * len(rest.day_ends)
    days = zip(serious, pairwise(alive), strict=True)
    return min(1.0, fsum(chance * (at_dawn - at_night) for chance, (at_dawn, at_night) in days))


def settle(resolution: Resolution) -> None:
    """Withdraw the questions that healing or treatment has answered."""
    for fate in _fates(resolution.prompts()):
        if not _in_peril(resolution, fate):
            resolution.close(fate)


def _fates(prompts: Iterable[AnyPrompt]) -> list[_Fate]:
    return [prompt for prompt in prompts if isinstance(prompt, _Fate)]


def _in_peril(resolution: Resolution, fate: _Fate) -> bool:
    injury = injury_of(resolution.character(fate.character))
    if fate.peril == "no_first_aid":
        return injury.needs_first_aid
    return injury.luck_check_at is not None and (
        isinstance(fate, DeathPrompt) or injury.luck_check_at <= resolution.clock
    )


def pass_time(resolution: Resolution, until: int, resting: Sequence[str]) -> None:
    # Outside an encounter, first aid is in time until the clock moves (H19). Those who are asked about stop it.
    bleeding = [
        c for c in resolution.characters() if injury_of(c).needs_first_aid and injury_of(c).dies_after_round is None
    ]
    for owned in (True, False):
        if not _fates(resolution.prompts()):
            for character in bleeding:
                if bool(character.owners) == owned:
                    wounds.face_death(resolution, character, "no_first_aid")
    if not _fates(resolution.prompts()):
        _take_what_falls_due(resolution, until)


def _take_what_falls_due(resolution: Resolution, until: int) -> None:
    """In order. A question for the GM stops the clock at the end of its minute."""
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
            resolution.open(
                DeadlinePrompt(resolution.new_prompt_id(patient), patient, "untreated", until=resolution.clock)
            )
            stop = resolution.clock
        elif _hourly_check(resolution, patient):
            heappush(due, (resolution.clock + wounds.HOUR, patient, True))
        elif character.owners:
            stop = resolution.clock
        if checks >= MAX_CHECKS:
            stop = resolution.clock
    resolution.clock = stop


def _hourly_check(resolution: Resolution, patient: str, supplied: list[int] | None = None, modifier: int = 0) -> bool:
    """The first failure is death (H17). It may happen far from the others, so the table is not shown it."""
    survives = wounds.check_luck(resolution, patient, supplied, "gm", modifier)
    if survives:
        update_injury(resolution, patient, luck_check_at=resolution.clock + wounds.HOUR)
    else:
        wounds.face_death(resolution, resolution.character(patient), "untreated")
    return survives
