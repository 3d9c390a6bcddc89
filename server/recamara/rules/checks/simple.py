"""A check with no opponent, which a character makes of their own accord or is asked for."""

from msgspec.structs import replace

from recamara.rules.checks import chances
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.prompts import Asked, RollPrompt
from recamara.rules.model.rolls import Attempt, Verdict
from recamara_protocol.commands import Answer, Check
from recamara_protocol.errors import Refusal
from recamara_protocol.events import Purpose
from recamara_protocol.queries import OddsResult


def check(resolution: Resolution, command: Check) -> None:
    """It costs no action (H9)."""
    resolution.roll(_plain(resolution, command), command.roll, "check", command.visibility)


def check_odds(resolution: Resolution, command: Check) -> OddsResult:
    return chances.odds(resolution, _plain(resolution, command))


def _plain(resolution: Resolution, command: Check) -> Attempt:
    character = resolution.character(command.character)
    attempt = resolution.attempt(character, command.trait, command.modifier, command.untrained, command.physical)
    resolution.require_conscious(character)
    return attempt


def asked_attempt(resolution: Resolution, character_id: str, asked: Asked, answer: Answer | None = None) -> Attempt:
    """The roll as it was asked for, with whatever the answer adds to it."""
    if answer:
        asked = Asked(
            answer.trait or asked.trait, asked.modifier + answer.modifier, answer.untrained or asked.untrained
        )
    return attempts(resolution, (character_id, asked))[0]


def attempts(resolution: Resolution, *rolls: tuple[str, Asked]) -> list[Attempt]:
    """Several characters' rolls, each step taken for all before the next, so that refusals keep their precedence."""
    rollers = [(resolution.character(character_id), asked) for character_id, asked in rolls]
    found = [
        resolution.attempt(character, asked.trait, asked.modifier, asked.untrained) for character, asked in rollers
    ]
    for character, _ in rollers:
        resolution.require_conscious(character)
    return found


def as_asked(resolution: Resolution, character_id: str, asked: Asked, answer: Answer) -> Attempt:
    """The same, for a roll whose trait is the GM's to choose."""
    names = resolution.game.book.trait_names
    if answer.trait and not resolution.by_gm and names.key(answer.trait) != names.key(asked.trait):
        raise Refusal("forbidden", "only the GM can change the trait that was asked for", field="trait")
    return asked_attempt(resolution, character_id, asked, answer)


def best_attempt(resolution: Resolution, character: Character, asked: Asked) -> Attempt:
    """For a roll that stops to ask nobody. An untrained skill that needs an attribute named takes the best (H4)."""
    try:
        return resolution.attempt(character, asked.trait, asked.modifier, asked.untrained)
    except Refusal as refusal:
        if refusal.code != "attribute_needed":
            raise
    tried = (
        resolution.attempt(character, asked.trait, asked.modifier, each) for each in resolution.game.book.attributes
    )
    return max(tried, key=lambda attempt: attempt.base)


def open_prompts(
    resolution: Resolution, rolls: list[tuple[Attempt, Asked]], text: str, *, searching: bool, clue: str | None
) -> None:
    """Each roll comes with its attempt, so nobody is asked for one that they could not make."""
    resolution.require_room_for_prompt(*(resolution.character(attempt.character) for attempt, _ in rolls))
    for attempt, asked in rolls:
        roller, theirs = attempt.character, replace(asked, trait=attempt.trait)
        prompt = RollPrompt(resolution.new_prompt_id(roller), roller, theirs, text, searching, clue)
        resolution.open(prompt, attempt.trait, text)


def asked_odds(resolution: Resolution, answer: Answer, prompt: RollPrompt) -> OddsResult:
    return chances.odds(resolution, as_asked(resolution, prompt.character, prompt.asked, answer))


def answer_roll(resolution: Resolution, answer: Answer, prompt: RollPrompt, purpose: Purpose = "check") -> Verdict:
    attempt = as_asked(resolution, prompt.character, prompt.asked, answer)
    return resolution.roll(attempt, answer.roll, purpose, prompt.asked.visibility)
