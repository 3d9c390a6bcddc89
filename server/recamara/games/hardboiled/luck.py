"""The Luck check at 0 hit points, where it is left to the player (H28).

The prompt keeps H19's deadline, which counts from the fall however late the answer comes.
"""

from msgspec.structs import replace

from recamara.games.hardboiled import wounds
from recamara.games.hardboiled.part import update_injury
from recamara.games.hardboiled.prompts import LuckPrompt
from recamara.rules.checks import chances
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import AnyPrompt
from recamara_protocol.commands import Answer
from recamara_protocol.queries import OddsResult


def answer(resolution: Resolution, command: Answer, prompt: LuckPrompt) -> None:
    if wounds.check_luck(resolution, prompt.character, command.roll, "public", command.modifier):
        return
    update_injury(resolution, prompt.character, needs_first_aid=True, dies_after_round=prompt.last_round)
    if prompt.overdue:
        wounds.face_death(resolution, resolution.character(prompt.character), "no_first_aid")


def odds(resolution: Resolution, command: Answer, prompt: AnyPrompt) -> OddsResult:
    """Of the Luck check that a prompt asks for."""
    attempt = resolution.attempt(resolution.character(prompt.character), "luck", command.modifier)
    return chances.odds(resolution, attempt)


def forestall(resolution: Resolution, patient: str) -> bool:
    """First aid that comes in time leaves nothing to roll for. Returns whether it did."""
    needless = [prompt for prompt in _waiting(resolution) if prompt.character == patient and not prompt.overdue]
    for prompt in needless:
        resolution.withdraw(prompt)
    return bool(needless)


def round_ended(resolution: Resolution, number: int) -> None:
    for prompt in _waiting(resolution):
        if prompt.last_round is not None and number >= prompt.last_round:
            resolution.save_prompt(replace(prompt, overdue=True))


def encounter_ended(resolution: Resolution) -> None:
    for prompt in _waiting(resolution):
        resolution.save_prompt(replace(prompt, last_round=None))


def settle(resolution: Resolution) -> None:
    """Outside an encounter, the deadline passes when the clock moves. Healing above 0 before it ends the question."""
    for prompt in _waiting(resolution):
        if prompt.last_round is None and resolution.clock > resolution.before.clock:
            resolution.save_prompt(replace(prompt, overdue=True))
        elif not prompt.overdue and resolution.character(prompt.character).hp > 0:
            resolution.withdraw(prompt)


def is_waiting(resolution: Resolution, character_id: str) -> bool:
    return any(prompt.character == character_id for prompt in _waiting(resolution))


def _waiting(resolution: Resolution) -> list[LuckPrompt]:
    return [prompt for prompt in resolution.prompts() if isinstance(prompt, LuckPrompt)]
