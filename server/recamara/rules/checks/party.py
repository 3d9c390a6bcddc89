"""One roll for several characters: asked of them, perhaps for a clue, or made behind their backs."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.rules.checks.simple import attempts, best_attempt, open_prompts
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Clue
from recamara.rules.model.prompts import Asked, RollPrompt
from recamara.rules.model.rolls import Attempt
from recamara_protocol.commands import AskRoll, SecretRoll
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import PassedOver


def ask_roll(resolution: Resolution, command: AskRoll, clue: Clue | None) -> None:
    asked = Asked(command.trait, command.modifier, command.untrained, command.visibility)
    rollers = list(dict.fromkeys(command.characters))
    if clue:
        rollers = _still_after(resolution, rollers, clue)
    if command.whoever_can:
        tried = _of_those_able(resolution, rollers, asked)
        rolls = [(each, replace(asked, untrained=asked.untrained or each.untrained)) for each in tried]
    else:
        rolls = [(each, asked) for each in attempts(resolution, *((roller, asked) for roller in rollers))]
    open_prompts(resolution, rolls, command.text, searching=False, clue=command.clue)


def secret_roll(resolution: Resolution, command: SecretRoll) -> None:
    asked = Asked(command.trait, command.modifier, command.untrained)
    for attempt in _of_those_able(resolution, dict.fromkeys(command.characters), asked):
        resolution.roll(attempt, None, "check", "blind")


def _still_after(resolution: Resolution, ids: list[str], clue: Clue) -> list[str]:
    """Those who neither hold the clue nor have a roll for it waiting."""
    waiting = {each.character for each in resolution.prompts() if isinstance(each, RollPrompt) and each.clue == clue.id}
    left = []
    for character in map(resolution.character, ids):
        if clue.shared or character.id in clue.found_by:
            resolution.tell(PassedOver(character.id, "holds_clue"))
        elif character.id in waiting:
            resolution.tell(PassedOver(character.id, "already_asked"))
        else:
            left.append(character.id)
    if not left:
        raise invalid("characters", "all_asked", "they all hold the clue, or have been asked to roll for it")
    return left


def _of_those_able(resolution: Resolution, ids: Iterable[str], asked: Asked) -> list[Attempt]:
    able = []
    for character in map(resolution.character, ids):
        if not resolution.can_act(character):
            resolution.tell(PassedOver(character.id, "incapacitated"))
            continue
        try:
            able.append(best_attempt(resolution, character, asked))
        except Refusal as refusal:
            if refusal.character != character.id:  # The fault is in the command, and not on this sheet.
                raise
            resolution.tell(PassedOver(character.id, "unknown_trait"))
    if not able:
        raise invalid("characters", "none_able", f"none of them both has {asked.trait!r} and can act", asked.trait)
    return able
