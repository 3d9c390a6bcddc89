"""Game time: waking, the hourly Luck checks of an untreated wound, and the GM's say over a death (H17 to H21)."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from msgspec.structs import replace

from recamara.rules import chances, harm
from recamara.rules.draft import Draft
from recamara.rules.hardboiled import wounds
from recamara.rules.prompts import AnyPrompt, DeadlinePrompt, DeathPrompt
from recamara_protocol.commands import AdvanceClock, Answer
from recamara_protocol.events import ClockAdvanced, Spared, Treated
from recamara_protocol.queries import OddsResult

MAX_CHECKS = 2_000
"""The clock stops short after this many Luck checks: with a Luck of 100 they would never end."""

_Fate = DeadlinePrompt | DeathPrompt


def advance(draft: Draft, command: AdvanceClock) -> None:
    """While the GM is being asked, the minutes wait with the question."""
    fates = _fates(draft.prompts())
    _run(draft, max([draft.clock, *(fate.until for fate in fates)]) + command.minutes)


def answer_fate(draft: Draft, answer: Answer, prompt: _Fate) -> None:
    patient = prompt.character
    if answer.choice == "dies":
        harm.die(draft, patient, prompt.peril)
    elif answer.choice == "roll":
        # A GM who throws their own dice is asked again each hour.
        draft.update_wounds(patient, left_to_luck=answer.roll is None)
        _hourly_check(draft, patient, prompt.until, answer.roll, answer.modifier)
    else:
        (wounds.stop_luck_checks if prompt.peril == "untreated" else wounds.stabilise)(draft, patient)
        draft.tell(Treated(patient) if answer.choice == "treated" else Spared(patient))


def deadline_odds(draft: Draft, answer: Answer, prompt: DeadlinePrompt) -> OddsResult:
    return chances.odds(draft, draft.attempt(draft.character(prompt.character), "luck", answer.modifier))


def settle(draft: Draft) -> None:
    """Withdraw the questions that healing or treatment has answered. When none is left, the clock runs on."""
    until = max((fate.until for fate in _fates(draft.before.prompts.values())), default=None)
    if until is None:
        return
    for fate in _fates(draft.prompts()):
        if not _in_peril(draft, fate):
            draft.close(fate)
        elif fate.until < until:
            draft.save_prompt(replace(fate, until=until))
    if until > draft.clock and not _fates(draft.prompts()):
        _run(draft, until)


def _fates(prompts: Iterable[AnyPrompt]) -> list[_Fate]:
    return [prompt for prompt in prompts if isinstance(prompt, _Fate)]


def _in_peril(draft: Draft, fate: _Fate) -> bool:
    state = draft.character(fate.character).wounds
    if fate.peril == "no_first_aid":
        return state.needs_first_aid
    return state.luck_check_at is not None and (isinstance(fate, DeathPrompt) or state.luck_check_at <= draft.clock)


def _run(draft: Draft, until: int) -> None:
    start, first_event = draft.clock, len(draft.events)
    # Outside an encounter, first aid is in time until the clock moves (H19). Those who are asked about stop it.
    bleeding = [c for c in draft.characters() if c.wounds.needs_first_aid and c.wounds.dies_after_round is None]
    for owned in (True, False):
        if not _fates(draft.prompts()):
            for character in bleeding:
                if bool(character.owners) == owned:
                    wounds.face_death(draft, character, "no_first_aid", until)
    if not _fates(draft.prompts()):
        _pass_time(draft, until)
    fates = _fates(draft.prompts())
    for fate in fates:
        draft.save_prompt(replace(fate, until=until))
    waiting = until - draft.clock if fates else 0
    draft.events.insert(first_event, ClockAdvanced(draft.clock - start, draft.clock, waiting))


def _pass_time(draft: Draft, until: int) -> None:
    """Take what falls due in order. A question for the GM stops the clock at the end of its minute."""
    due = [
        (minute, character.id, is_check)
        for character in draft.characters()
        for minute, is_check in ((character.wounds.wakes_at, False), (character.wounds.luck_check_at, True))
        if minute is not None
    ]
    heapify(due)
    stop, checks = until, 0
    while due and due[0][0] <= stop:
        minute, patient, is_check = heappop(due)
        draft.clock = max(draft.clock, minute)
        if not is_check:
            wounds.wake(draft, patient)
            continue
        character = draft.character(patient)
        checks += 1
        if character.owners and not character.wounds.left_to_luck:
            draft.open(DeadlinePrompt(draft.new_prompt_id(patient), patient, "untreated", until))
            stop = draft.clock
        elif _hourly_check(draft, patient, until):
            heappush(due, (draft.clock + wounds.HOUR, patient, True))
        elif character.owners:
            stop = draft.clock
        if checks >= MAX_CHECKS:
            stop = draft.clock
    draft.clock = stop


def _hourly_check(draft: Draft, patient: str, until: int, supplied: list[int] | None = None, modifier: int = 0) -> bool:
    """The first failure is death (H17). It may happen far from the others, so the table is not shown it."""
    survives = wounds.check_luck(draft, patient, supplied, "gm", modifier)
    if survives:
        draft.update_wounds(patient, luck_check_at=draft.clock + wounds.HOUR)
    else:
        wounds.face_death(draft, draft.character(patient), "untreated", until)
    return survives
