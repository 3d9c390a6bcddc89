"""Group checks: every helper makes the same check, and then the leader's roll decides (H6)."""

from collections import defaultdict

from msgspec.structs import replace

from recamara.rules import chances, checks
from recamara.rules.draft import Draft
from recamara.rules.prompts import Asked, GroupPrompt, HelpPrompt
from recamara.rules.rolls import Attempt, free_modifier
from recamara_protocol.commands import Answer, GroupCheck, Helper
from recamara_protocol.errors import invalid
from recamara_protocol.events import Modifier, PromptDismissed
from recamara_protocol.queries import OddsResult

HELP = 10
"""What a helper's success adds, and a failure takes away."""


def group_check(draft: Draft, command: GroupCheck) -> None:
    asked, leading, helping = _attempts(draft, command)
    bonus, to_ask = 0, []
    for helper, attempt in helping:
        if command.ask and helper.roll is None and draft.character(helper.character).owners:
            draft.require_room_for_prompt(draft.character(helper.character))
            to_ask.append(helper.character)
        else:
            bonus += _help(draft, attempt, helper.roll)
    if not to_ask:
        _lead(draft, leading, command.roll, bonus)
        return
    leader = command.character
    group = GroupPrompt(draft.new_prompt_id(leader), leader, leading, command.roll, bonus)
    draft.open(group, asked.trait)
    for helper_id in to_ask:
        draft.open(HelpPrompt(draft.new_prompt_id(helper_id), helper_id, asked, group.id, leader), asked.trait)


def answer_help(draft: Draft, answer: Answer, prompt: HelpPrompt) -> None:
    if answer.choice == "decline":
        draft.tell(PromptDismissed(prompt.character, prompt.kind))
        return
    added = _help(draft, checks.as_asked(draft, prompt.character, prompt.asked, answer), answer.roll)
    group = _groups(draft)[prompt.group]
    draft.save_prompt(replace(group, bonus=group.bonus + added))


def finish(draft: Draft, answer: Answer, prompt: GroupPrompt) -> None:
    """The GM rolls for everyone who has not answered, and then for the leader."""
    bonus = prompt.bonus + sum(_help(draft, attempt, None) for attempt in _still_to_help(draft, prompt))
    _lead(draft, _with_modifier(prompt.attempt, answer), answer.roll or prompt.sealed, bonus)


def settle(draft: Draft) -> None:
    """The leader rolls once no helper is left to answer, and no helper is asked for a check that is over."""
    groups = _groups(draft)
    waiting = set()
    for prompt in draft.prompts():
        if isinstance(prompt, HelpPrompt):
            waiting.add(prompt.group)
            if prompt.group not in groups:
                draft.close(prompt)
    for group in groups.values():
        if group.id not in waiting:
            draft.close(group)
            _lead(draft, group.attempt, group.sealed, group.bonus)


def group_odds(draft: Draft, command: GroupCheck) -> OddsResult:
    _, leading, helping = _attempts(draft, command)
    rolled = [draft.judge(attempt, helper.roll).success for helper, attempt in helping if helper.roll]
    bonus = sum(HELP if success else -HELP for success in rolled)
    return _odds(draft, leading, bonus, [attempt for helper, attempt in helping if helper.roll is None])


def finish_odds(draft: Draft, answer: Answer, prompt: GroupPrompt) -> OddsResult:
    return _odds(draft, _with_modifier(prompt.attempt, answer), prompt.bonus, _still_to_help(draft, prompt))


def help_odds(draft: Draft, answer: Answer, prompt: HelpPrompt) -> OddsResult:
    return chances.odds(draft, checks.as_asked(draft, prompt.character, prompt.asked, answer))


def _attempts(draft: Draft, command: GroupCheck) -> tuple[Asked, Attempt, list[tuple[Helper, Attempt]]]:
    everyone = [command.character, *(helper.character for helper in command.helpers)]
    if len(set(everyone)) < len(everyone):
        raise invalid("helpers", "duplicate", "each character takes part once")
    asked = Asked(command.trait, command.modifier, command.untrained)
    leading, *helping = checks.attempts(draft, *((taking_part, asked) for taking_part in everyone))
    return replace(asked, trait=leading.trait), leading, list(zip(command.helpers, helping, strict=True))


def _groups(draft: Draft) -> dict[str, GroupPrompt]:
    return {prompt.id: prompt for prompt in draft.prompts() if isinstance(prompt, GroupPrompt)}


def _still_to_help(draft: Draft, group: GroupPrompt) -> list[Attempt]:
    """Whoever has been knocked out since they were asked is passed over."""
    return [
        checks.asked_attempt(draft, prompt.character, prompt.asked)
        for prompt in sorted(draft.prompts(), key=lambda prompt: prompt.character)
        if isinstance(prompt, HelpPrompt) and prompt.group == group.id
        if draft.can_act(draft.character(prompt.character))
    ]


def _with_modifier(leading: Attempt, answer: Answer) -> Attempt:
    return leading.plus(*free_modifier(answer.modifier))


def _help(draft: Draft, attempt: Attempt, supplied: list[int] | None) -> int:
    return HELP if draft.roll(attempt, supplied, "help").success else -HELP


def _lead(draft: Draft, attempt: Attempt, supplied: list[int] | None, bonus: int) -> None:
    draft.roll(attempt.plus(Modifier("helpers", bonus)), supplied, "group")


def _odds(draft: Draft, leading: Attempt, bonus: int, helping: list[Attempt]) -> OddsResult:
    """The leader's odds under each bonus that the helpers can leave, weighed by its chance."""
    bonuses = {bonus: 1.0}
    for attempt in helping:
        helps = chances.odds(draft, attempt).success
        following: dict[int, float] = defaultdict(float)
        for so_far, chance in bonuses.items():
            following[so_far + HELP] += chance * helps
            following[so_far - HELP] += chance * (1 - helps)
        bonuses = following
    weighed = [(chances.odds(draft, leading.plus(Modifier("helpers", n))), chance) for n, chance in bonuses.items()]
    return replace(
        chances.odds(draft, leading),
        # Rounded, or a certainty would add up to a hair over or under 1.
        success=round(sum(odds.success * chance for odds, chance in weighed), 12),
        critical=round(sum(odds.critical * chance for odds, chance in weighed), 12),
    )
