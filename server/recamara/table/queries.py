"""The answers that depend on who asks, or on the journal. None of them changes anything."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from recamara.formats.actors.character_file import export_character
from recamara.games import GAMES
from recamara.rules.dice import statistics
from recamara.rules.engine.game import Game
from recamara.rules.model.state import State
from recamara.rules.resolve import odds
from recamara.table.audience import Viewer, as_known_to
from recamara.table.marks import READ_BY_GM, READ_BY_OWNERS
from recamara.table.record import Past, adjustable_fields, adjustable_rolls, nothing_to_undo
from recamara.table.rights import authorise, owned_character
from recamara_protocol.base import GameName
from recamara_protocol.commands import Answer, GroupCheck, RollCommand, Shoot
from recamara_protocol.frames import Entry
from recamara_protocol.queries import (
    Chance,
    DiceStatsResult,
    ExportCharacter,
    ExportCharacterResult,
    OddsResult,
    PreviewUndoResult,
    TargetOdds,
    TargetOddsResult,
)


class Asking(NamedTuple):
    """What a query is answered from. In `state`, every character has the name that `viewer` knows."""

    game: Game
    state: State
    viewer: Viewer

    @classmethod
    def at(cls, state: State, viewer: Viewer) -> "Asking":
        return cls(GAMES[state.game], as_known_to(viewer, state), viewer)


def character_file(asking: Asking, query: ExportCharacter) -> ExportCharacterResult:
    character = owned_character(asking.state, asking.viewer, query.character)
    # A player's character is likely to be handed to that player, so even the GM's file has no GM's notes.
    return export_character(asking.game.book, character, READ_BY_OWNERS if character.owners else READ_BY_GM)


def target_odds(asking: Asking, query: TargetOdds) -> TargetOddsResult:
    return TargetOddsResult([_chance(roll_odds(asking, attack)) for attack in query.attacks])


def roll_odds(asking: Asking, command: RollCommand) -> OddsResult:
    game, state, viewer = asking
    authorise(state, viewer, command)
    result = odds(game, state, command, by_gm=viewer.role == "gm")
    if viewer.role != "gm":
        return result
    return replace(result, forceable=result.refusal is not None, reveals=_given_away(state, command))


def _chance(odds: OddsResult) -> Chance:
    return Chance(odds.success if odds.win is None else odds.win, odds.refusal)


def _given_away(state: State, command: RollCommand) -> list[str]:
    """The hidden helpers and targets who add a modifier to a roll whose modifiers players are told."""
    match command:
        case GroupCheck():
            roller, others = command.character, [helper.character for helper in command.helpers]
        case Shoot(target=str(target), also=[_, *_]):
            roller, others = command.character, [target, *command.also]
        case Answer() if (prompt := state.prompts[command.prompt]).kind == "group":
            roller, others = prompt.character, prompt.view(state.prompts.values()).candidates
        case _:
            return []
    return [other for other in others if state.characters[other].hidden] if state.characters[roller].owners else []


def dice_stats(game: GameName, rolls: Iterable[list[int]]) -> DiceStatsResult:
    book = GAMES[game].book
    return statistics.compare(book.dice, book.sides, rolls)


def preview(past: Past | None, at: str) -> PreviewUndoResult:
    if past is None:
        raise nothing_to_undo()
    record, story = past.record, past.record.stories.gm
    entry = Entry(past.seq, at, story.events, story.names, undone=past.status in ("undone", "repeated"))
    repeatable = past.status in ("live", "undone")
    return PreviewUndoResult(
        entry, record.command, repeatable, adjustable_fields(record.command), adjustable_rolls(record)
    )
