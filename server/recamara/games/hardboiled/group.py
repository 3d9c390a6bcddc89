"""Group checks: every helper makes the same check, and then the leader's roll decides (H6)."""

from collections import defaultdict

from msgspec.structs import replace

from recamara.games.hardboiled.prompts import GroupPrompt, HelpPrompt, LeadPrompt
from recamara.rules.checks import chances
from recamara.rules.checks.simple import as_asked, asked_attempt, attempts
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import Asked
from recamara.rules.model.rolls import Attempt, free_modifier
from recamara_protocol.commands import Answer, GroupCheck, Helper
from recamara_protocol.errors import invalid
from recamara_protocol.events import Modifier, PromptDismissed
from recamara_protocol.queries import OddsResult

HELP = 10
"""What a helper's success adds, and a failure takes away."""


def group_check(resolution: Resolution, command: GroupCheck) -> None:
    asked, leading, helping = _attempts(resolution, command)
    bonus, to_ask = 0, []
    for helper, attempt in helping:
        if command.ask and helper.roll is None and resolution.character(helper.character).owners:
            resolution.require_room_for_prompt(resolution.character(helper.character))
            to_ask.append(helper.character)
        else:
            bonus += _help(resolution, attempt, helper.roll)
    if not command.ask:
        _lead(resolution, leading, command.roll, bonus)
        return
    leader = command.character
    resolution.require_room_for_prompt(resolution.character(leader))
    if not to_ask:
        _turn_to_leader(resolution, leading, command.roll, bonus, None)
        return
    group = GroupPrompt(resolution.new_prompt_id(leader), leader, leading, command.roll, bonus)
    resolution.open(group, asked.trait)
    for helper_id in to_ask:
        resolution.open(
            HelpPrompt(resolution.new_prompt_id(helper_id), helper_id, asked, group.id, leader), asked.trait
        )


def answer_help(resolution: Resolution, answer: Answer, prompt: HelpPrompt) -> None:
    if answer.choice == "decline":
        resolution.tell(PromptDismissed(prompt.character, prompt.kind))
        return
    added = _help(resolution, as_asked(resolution, prompt.character, prompt.asked, answer), answer.roll)
    group = _groups(resolution)[prompt.group]
    resolution.save_prompt(replace(group, bonus=group.bonus + added))


def finish(resolution: Resolution, answer: Answer, prompt: GroupPrompt) -> None:
    """The GM rolls for every helper who has not answered."""
    bonus = prompt.bonus + sum(_help(resolution, attempt, None) for attempt in _still_to_help(resolution, prompt))
    for asked in _asked_to_help(resolution, prompt):
        resolution.close(asked)
    _turn_to_leader(resolution, _with_modifier(prompt.attempt, answer), answer.roll or prompt.sealed, bonus, prompt.id)


def answer_lead(resolution: Resolution, answer: Answer, prompt: LeadPrompt) -> None:
    _lead(resolution, as_asked(resolution, prompt.character, prompt.asked, answer), answer.roll, prompt.bonus)


def settle(resolution: Resolution) -> None:
    """It is the leader's turn once no helper is left to answer, and no helper is asked for a check that is over."""
    groups = _groups(resolution)
    waiting = set()
    for prompt in resolution.prompts():
        if isinstance(prompt, HelpPrompt):
            waiting.add(prompt.group)
            if prompt.group not in groups:
                resolution.withdraw(prompt)
    for group in groups.values():
        if group.id not in waiting:
            resolution.close(group)
            if group.sealed:
                _lead(resolution, group.attempt, group.sealed, group.bonus)
            else:  # Even with no player: the GM may have been typing this roll when the last helper answered.
                _ask_leader(resolution, group.attempt, group.bonus, group.id)


def group_odds(resolution: Resolution, command: GroupCheck) -> OddsResult:
    _, leading, helping = _attempts(resolution, command)
    rolled = [resolution.judge(attempt, helper.roll).success for helper, attempt in helping if helper.roll]
    bonus = sum(HELP if success else -HELP for success in rolled)
    return _odds(resolution, leading, bonus, [attempt for helper, attempt in helping if helper.roll is None])


def finish_odds(resolution: Resolution, answer: Answer, prompt: GroupPrompt) -> OddsResult:
    return _odds(resolution, _with_modifier(prompt.attempt, answer), prompt.bonus, _still_to_help(resolution, prompt))


def lead_odds(resolution: Resolution, answer: Answer, prompt: LeadPrompt) -> OddsResult:
    attempt = as_asked(resolution, prompt.character, prompt.asked, answer)
    return chances.odds(resolution, attempt.plus(Modifier("helpers", prompt.bonus)))


def help_odds(resolution: Resolution, answer: Answer, prompt: HelpPrompt) -> OddsResult:
    return chances.odds(resolution, as_asked(resolution, prompt.character, prompt.asked, answer))


def _attempts(resolution: Resolution, command: GroupCheck) -> tuple[Asked, Attempt, list[tuple[Helper, Attempt]]]:
    everyone = [command.character, *(helper.character for helper in command.helpers)]
    if len(set(everyone)) < len(everyone):
        raise invalid("helpers", "duplicate", "each character takes part once")
    asked = Asked(command.trait, command.modifier, command.untrained)
    leading, *helping = attempts(resolution, *((taking_part, asked) for taking_part in everyone))
    return replace(asked, trait=leading.trait), leading, list(zip(command.helpers, helping, strict=True))


def _groups(resolution: Resolution) -> dict[str, GroupPrompt]:
    return {prompt.id: prompt for prompt in resolution.prompts() if isinstance(prompt, GroupPrompt)}


def _asked_to_help(resolution: Resolution, group: GroupPrompt) -> list[HelpPrompt]:
    asked = [prompt for prompt in resolution.prompts() if isinstance(prompt, HelpPrompt) and prompt.group == group.id]
    return sorted(asked, key=lambda prompt: prompt.character)


def _still_to_help(resolution: Resolution, group: GroupPrompt) -> list[Attempt]:
    """Whoever has been knocked out since they were asked is passed over."""
    return [
        asked_attempt(resolution, prompt.character, prompt.asked)
        for prompt in _asked_to_help(resolution, group)
        if resolution.can_act(resolution.character(prompt.character))
    ]


def _with_modifier(leading: Attempt, answer: Answer) -> Attempt:
    return leading.plus(*free_modifier(answer.modifier))


def _help(resolution: Resolution, attempt: Attempt, supplied: list[int] | None) -> int:
    return HELP if resolution.roll(attempt, supplied, "help").success else -HELP


def _turn_to_leader(
    resolution: Resolution, attempt: Attempt, supplied: list[int] | None, bonus: int, group: str | None
) -> None:
    """A leader with a player is asked, unless the GM has given their dice."""
    if supplied or not resolution.character(attempt.character).owners:
        _lead(resolution, attempt, supplied, bonus)
    else:
        _ask_leader(resolution, attempt, bonus, group)


def _ask_leader(resolution: Resolution, attempt: Attempt, bonus: int, group: str | None) -> None:
    leader = attempt.character
    free = sum(modifier.value for modifier in attempt.modifiers if modifier.reason == "modifier")
    asked = Asked(attempt.trait, free, attempt.untrained)
    resolution.open(LeadPrompt(resolution.new_prompt_id(leader), leader, asked, group=group, bonus=bonus), asked.trait)


def _lead(resolution: Resolution, attempt: Attempt, supplied: list[int] | None, bonus: int) -> None:
    resolution.roll(attempt.plus(Modifier("helpers", bonus)), supplied, "group")


def _odds(resolution: Resolution, leading: Attempt, bonus: int, helping: list[Attempt]) -> OddsResult:
    """The leader's odds under each bonus that the helpers can leave, weighed by its chance."""
    bonuses = {bonus: 1.0}
    for attempt in helping:
        helps = chances.odds(resolution, attempt).success
        following: dict[int, float] = defaultdict(float)
        for so_far, chance in bonuses.items():
            following[so_far + HELP] += chance * helps
            following[so_far - HELP] += chance * (1 - helps)
        bonuses = following
    weighed = [
        (chances.odds(resolution, leading.plus(Modifier("helpers", n))), chance) for n, chance in bonuses.items()
    ]
    return replace(
        chances.odds(resolution, leading),
        # Rounded, or a certainty would add up to a hair over or under 1.
        success=round(sum(odds.success * chance for odds, chance in weighed), 12),
        critical=round(sum(odds.critical * chance for odds, chance in weighed), 12),
    )
