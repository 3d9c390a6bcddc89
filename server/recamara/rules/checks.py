"""Plain checks, opposed ones (H5, S3), and those that the GM asks for."""

from msgspec.structs import replace

from recamara.rules import chances
from recamara.rules.draft import Draft
from recamara.rules.names import trait_key
from recamara.rules.prompts import Asked, OpposePrompt, RollPrompt
from recamara.rules.rolls import Attempt
from recamara_protocol.base import Visibility
from recamara_protocol.commands import Answer, AskRoll, Check, OpposedCheck
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Opposed
from recamara_protocol.queries import OddsResult


def check(draft: Draft, command: Check) -> None:
    """It costs no action (H9)."""
    draft.roll(_plain(draft, command), command.roll, "check", command.visibility)


def check_odds(draft: Draft, command: Check) -> OddsResult:
    return chances.odds(draft, _plain(draft, command))


def _plain(draft: Draft, command: Check) -> Attempt:
    character = draft.character(command.character)
    attempt = draft.attempt(character, command.trait, command.modifier, command.untrained, command.physical)
    draft.require_conscious(character)
    return attempt


# Rolls that are asked for


def asked_attempt(draft: Draft, character_id: str, asked: Asked, answer: Answer | None = None) -> Attempt:
    """The roll as it was asked for, with whatever the answer adds to it."""
    if answer:
        asked = Asked(
            answer.trait or asked.trait, asked.modifier + answer.modifier, answer.untrained or asked.untrained
        )
    return attempts(draft, (character_id, asked))[0]


def attempts(draft: Draft, *rolls: tuple[str, Asked]) -> list[Attempt]:
    """Several characters' rolls, each step taken for all before the next, so that refusals keep their precedence."""
    rollers = [(draft.character(character_id), asked) for character_id, asked in rolls]
    found = [draft.attempt(character, asked.trait, asked.modifier, asked.untrained) for character, asked in rollers]
    for character, _ in rollers:
        draft.require_conscious(character)
    return found


def as_asked(draft: Draft, character_id: str, asked: Asked, answer: Answer) -> Attempt:
    """The same, for a roll whose trait is the GM's to choose."""
    if answer.trait and not draft.by_gm and trait_key(answer.trait) != trait_key(asked.trait):
        raise Refusal("forbidden", "only the GM can change the trait that was asked for", field="trait")
    return asked_attempt(draft, character_id, asked, answer)


def ask(draft: Draft, ids: list[str], asked: Asked, text: str, *, searching: bool, clue: str | None) -> None:
    """Trying the roll first means that nobody is asked for one that they could not make."""
    for attempt in attempts(draft, *((character_id, asked) for character_id in dict.fromkeys(ids))):
        roller, theirs = attempt.character, replace(asked, trait=attempt.trait)
        draft.require_room_for_prompt(draft.character(roller))
        draft.open(RollPrompt(draft.new_prompt_id(roller), roller, theirs, text, searching, clue), attempt.trait)


def ask_roll(draft: Draft, command: AskRoll) -> None:
    asked = Asked(command.trait, command.modifier, command.untrained, command.visibility)
    ask(draft, command.characters, asked, command.text, searching=False, clue=None)


def asked_odds(draft: Draft, answer: Answer, prompt: RollPrompt) -> OddsResult:
    return chances.odds(draft, as_asked(draft, prompt.character, prompt.asked, answer))


# Opposed checks


def opposed_check(draft: Draft, command: OpposedCheck) -> None:
    attempt, asked, theirs = _sides(draft, command)
    if theirs and not command.ask:
        _contest(draft, (attempt, command.roll), (theirs, command.opponent_roll), command.visibility)
        return
    if command.opponent_roll:
        raise invalid("opponent_roll", "conflict", "an opponent who is asked rolls their own dice")
    draft.require_room_for_prompt(draft.character(command.character))
    prompt = OpposePrompt(draft.new_prompt_id(command.opponent), command.opponent, attempt, command.roll, asked)
    draft.open(prompt, asked.trait)


def answer_oppose(draft: Draft, answer: Answer, prompt: OpposePrompt) -> None:
    theirs = asked_attempt(draft, prompt.character, prompt.asked, answer)
    _contest(draft, (prompt.attempt, prompt.sealed), (theirs, answer.roll), prompt.asked.visibility)


def opposed_check_odds(draft: Draft, command: OpposedCheck) -> OddsResult:
    attempt, _, theirs = _sides(draft, command)
    return chances.opposed_odds(draft, attempt, theirs) if theirs else chances.odds(draft, attempt)


def oppose_odds(draft: Draft, answer: Answer, prompt: OpposePrompt) -> OddsResult:
    attempt = asked_attempt(draft, prompt.character, prompt.asked, answer)
    return chances.opposed_odds(draft, attempt, prompt.attempt) if draft.by_gm else chances.odds(draft, attempt)


def _sides(draft: Draft, command: OpposedCheck) -> tuple[Attempt, Asked, Attempt | None]:
    """A player's opponent has no attempt yet, and is always asked: a refusal of theirs would reveal their sheet."""
    character, opponent = draft.character(command.character), draft.character(command.opponent)
    if opponent.id == character.id:
        raise invalid("opponent", "conflict", "nobody can oppose themselves")
    attempt = draft.attempt(character, command.trait, command.modifier, command.untrained)
    trait = command.opponent_trait or attempt.trait
    asked = Asked(trait, command.opponent_modifier, command.opponent_untrained, command.visibility)
    theirs = _opponents_attempt(draft, opponent.id, asked) if draft.by_gm else None
    draft.require_conscious(character)
    return attempt, asked, theirs


def _opponents_attempt(draft: Draft, opponent: str, asked: Asked) -> Attempt:
    try:
        return asked_attempt(draft, opponent, asked)
    except Refusal as refusal:
        if refusal.field == "untrained":  # A form must ask again for the opponent's attribute, not the challenger's.
            refusal.field = "opponent_untrained"
        raise


_Side = tuple[Attempt, list[int] | None]


def _contest(draft: Draft, challenger: _Side, opponent: _Side, visibility: Visibility) -> None:
    first, second = challenger[0].character, opponent[0].character
    mine = draft.roll(*challenger, "opposed", visibility).rank
    theirs = draft.roll(*opponent, "opposed", visibility).rank
    draft.tell(Opposed(first, second, first if mine > theirs else second if theirs > mine else None, visibility))
