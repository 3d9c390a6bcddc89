"""Plain checks, opposed ones (H5, S3), and those that the GM asks for."""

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
    character = draft.character(character_id)
    trait, modifier, untrained = asked.trait, asked.modifier, asked.untrained
    if answer:
        trait, modifier, untrained = answer.trait or trait, modifier + answer.modifier, answer.untrained or untrained
    attempt = draft.attempt(character, trait, modifier, untrained)
    draft.require_conscious(character)
    return attempt


def as_asked(draft: Draft, character_id: str, asked: Asked, answer: Answer) -> Attempt:
    """The same, for a roll whose trait is the GM's to choose."""
    if answer.trait and not draft.by_gm and trait_key(answer.trait) != trait_key(asked.trait):
        raise Refusal("forbidden", "only the GM can change the trait that was asked for", field="trait")
    return asked_attempt(draft, character_id, asked, answer)


def ask(draft: Draft, character_id: str, asked: Asked, text: str, *, searching: bool, clue: str | None) -> None:
    """Trying the roll first means that nobody is asked for one that they could not make."""
    trait = asked_attempt(draft, character_id, asked).trait
    draft.require_room_for_prompt(draft.character(character_id))
    asked = Asked(trait, asked.modifier, asked.untrained, asked.visibility)
    draft.open(RollPrompt(draft.new_prompt_id(character_id), character_id, asked, text, searching, clue), trait)


def ask_roll(draft: Draft, command: AskRoll) -> None:
    asked = Asked(command.trait, command.modifier, command.untrained, command.visibility)
    for character_id in dict.fromkeys(draft.character(listed).id for listed in command.characters):
        ask(draft, character_id, asked, command.text, searching=False, clue=None)


def asked_odds(draft: Draft, answer: Answer, prompt: RollPrompt) -> OddsResult:
    return chances.odds(draft, as_asked(draft, prompt.character, prompt.asked, answer))


# Opposed checks


def opposed_check(draft: Draft, command: OpposedCheck) -> None:
    """A player's opponent is always asked first: rolling for them could be refused, and so reveal their sheet."""
    attempt, asked = _sides(draft, command)
    if draft.by_gm:
        theirs = asked_attempt(draft, command.opponent, asked)
        if not command.ask:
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
    attempt, asked = _sides(draft, command)
    if not draft.by_gm:
        return chances.odds(draft, attempt)
    return chances.opposed_odds(draft, attempt, asked_attempt(draft, command.opponent, asked))


def oppose_odds(draft: Draft, answer: Answer, prompt: OpposePrompt) -> OddsResult:
    attempt = asked_attempt(draft, prompt.character, prompt.asked, answer)
    return chances.opposed_odds(draft, attempt, prompt.attempt) if draft.by_gm else chances.odds(draft, attempt)


def _sides(draft: Draft, command: OpposedCheck) -> tuple[Attempt, Asked]:
    character, opponent = draft.character(command.character), draft.character(command.opponent)
    if opponent.id == character.id:
        raise invalid("opponent", "conflict", "nobody can oppose themselves")
    attempt = draft.attempt(character, command.trait, command.modifier, command.untrained)
    draft.require_conscious(character)
    trait = command.opponent_trait or attempt.trait
    return attempt, Asked(trait, command.opponent_modifier, command.opponent_untrained, command.visibility)


_Side = tuple[Attempt, list[int] | None]


def _contest(draft: Draft, challenger: _Side, opponent: _Side, visibility: Visibility) -> None:
    first, second = challenger[0].character, opponent[0].character
    mine = draft.roll(*challenger, "opposed", visibility).rank
    theirs = draft.roll(*opponent, "opposed", visibility).rank
    draft.tell(Opposed(first, second, first if mine > theirs else second if theirs > mine else None, visibility))
