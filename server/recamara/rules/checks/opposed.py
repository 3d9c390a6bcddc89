"""Opposed checks (H5, S3)."""

from recamara.rules.checks import chances
from recamara.rules.checks.simple import asked_attempt
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import Asked, OpposePrompt
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Visibility
from recamara_protocol.commands import Answer, OpposedCheck
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Opposed
from recamara_protocol.queries import OddsResult


def opposed_check(resolution: Resolution, command: OpposedCheck) -> None:
    attempt, asked, theirs = _sides(resolution, command)
    if theirs and not command.ask:
        _contest(resolution, (attempt, command.roll), (theirs, command.opponent_roll), command.visibility)
        return
    if command.opponent_roll:
        raise invalid("opponent_roll", "conflict", "an opponent who is asked rolls their own dice")
    resolution.require_room_for_prompt(resolution.character(command.character))
    prompt = OpposePrompt(resolution.new_prompt_id(command.opponent), command.opponent, attempt, command.roll, asked)
    resolution.open(prompt, asked.trait)


def answer_oppose(resolution: Resolution, answer: Answer, prompt: OpposePrompt) -> None:
    theirs = asked_attempt(resolution, prompt.character, prompt.asked, answer)
    _contest(resolution, (prompt.attempt, prompt.sealed), (theirs, answer.roll), prompt.asked.visibility)


def opposed_check_odds(resolution: Resolution, command: OpposedCheck) -> OddsResult:
    attempt, _, theirs = _sides(resolution, command)
    return chances.opposed_odds(resolution, attempt, theirs) if theirs else chances.odds(resolution, attempt)


def oppose_odds(resolution: Resolution, answer: Answer, prompt: OpposePrompt) -> OddsResult:
    attempt = asked_attempt(resolution, prompt.character, prompt.asked, answer)
    return (
        chances.opposed_odds(resolution, attempt, prompt.attempt)
        if resolution.by_gm
        else chances.odds(resolution, attempt)
    )


def _sides(resolution: Resolution, command: OpposedCheck) -> tuple[Attempt, Asked, Attempt | None]:
    """A player's opponent has no attempt yet, and is always asked: a refusal of theirs would reveal their sheet."""
    character, opponent = resolution.character(command.character), resolution.character(command.opponent)
    if opponent.id == character.id:
        raise invalid("opponent", "conflict", "nobody can oppose themselves")
    attempt = resolution.attempt(character, command.trait, command.modifier, command.untrained)
    trait = command.opponent_trait or attempt.trait
    asked = Asked(trait, command.opponent_modifier, command.opponent_untrained, command.visibility)
    theirs = _opponents_attempt(resolution, opponent.id, asked) if resolution.by_gm else None
    resolution.require_conscious(character)
    return attempt, asked, theirs


def _opponents_attempt(resolution: Resolution, opponent: str, asked: Asked) -> Attempt:
    try:
        return asked_attempt(resolution, opponent, asked)
    except Refusal as refusal:
        if refusal.field == "untrained":  # A form must ask again for the opponent's attribute, not the challenger's.
            refusal.field = "opponent_untrained"
        raise


_Side = tuple[Attempt, list[int] | None]


def _contest(resolution: Resolution, challenger: _Side, opponent: _Side, visibility: Visibility) -> None:
    first, second = challenger[0].character, opponent[0].character
    mine = resolution.roll(*challenger, "opposed", visibility).rank
    theirs = resolution.roll(*opponent, "opposed", visibility).rank
    resolution.tell(Opposed(first, second, first if mine > theirs else second if theirs > mine else None, visibility))
