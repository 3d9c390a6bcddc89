"""The queries that the table answers. None of them changes anything."""

from collections.abc import Iterable

from msgspec.structs import replace

from recamara.games import GAMES
from recamara.rules.ammunition.forecast import forecast
from recamara.rules.armoury.pasting import preview_armoury
from recamara.rules.case_file import queries as case_files
from recamara.rules.dice import statistics
from recamara.rules.model.state import State
from recamara.rules.resolve import odds, preview_rest
from recamara.rules.rulebook import rulebook
from recamara.rules.sheets.exports import export_character
from recamara.rules.sheets.previews import preview_import, preview_sheet
from recamara.rules.talent_grid import talent_grid
from recamara.table.audience import Viewer, as_known_to
from recamara.table.marks import READ_BY_GM, READ_BY_OWNERS
from recamara.table.record import Past, adjustable_fields, adjustable_rolls, nothing_to_undo
from recamara.table.rights import authorise, authorise_query, owned_character
from recamara_protocol.base import GameName
from recamara_protocol.commands import Answer, GroupCheck, RollCommand, Shoot
from recamara_protocol.frames import Entry
from recamara_protocol.limits import field_limits
from recamara_protocol.queries import (
    CaseQuery,
    Chance,
    DiceStatsResult,
    ExportCase,
    ExportCharacter,
    Forecast,
    Odds,
    OddsResult,
    PreviewArmoury,
    PreviewCase,
    PreviewImport,
    PreviewRest,
    PreviewSheet,
    PreviewUndoResult,
    ReadPerson,
    Result,
    Rulebook,
    SampleCase,
    TalentGrid,
    TargetOdds,
    TargetOddsResult,
)


def consult(
    state: State,
    viewer: Viewer,
    query: Odds
    | PreviewArmoury
    | ExportCharacter
    | TargetOdds
    | Rulebook
    | Forecast
    | TalentGrid
    | PreviewRest
    | PreviewSheet
    | PreviewImport
    | CaseQuery,
) -> Result:
    authorise_query(viewer, query)
    state = as_known_to(viewer, state)
    result: Result
    match query:
        case Odds():
            result = _odds(state, viewer, query.command)
        case TargetOdds():
            result = TargetOddsResult([_chance(_odds(state, viewer, attack)) for attack in query.attacks])
        case Rulebook():
            result = replace(rulebook(GAMES[state.game].book), limits=field_limits())
        case PreviewSheet():
            result = preview_sheet(GAMES[state.game], query)
        case PreviewImport():
            result = preview_import(GAMES[state.game], state, query)
        case PreviewRest():
            result = preview_rest(GAMES[state.game], state, query)
        case TalentGrid():
            result = talent_grid(GAMES[state.game].book, state, query)
        case PreviewArmoury():
            result = preview_armoury(GAMES[state.game].book, state.armoury.values(), query.text)
        case ExportCharacter():
            character = owned_character(state, viewer, query.character)
            # A player's character is likely to be handed to that player, so even the GM's file has no GM's notes.
            result = export_character(state.game, character, READ_BY_OWNERS if character.owners else READ_BY_GM)
        case PreviewCase() | ExportCase() | ReadPerson() | SampleCase():
            result = case_files.answer(GAMES[state.game], state, query)
        case Forecast():
            result = forecast(state, query.shots)
    return replace(result, id=query.id)


def _odds(state: State, viewer: Viewer, command: RollCommand) -> OddsResult:
    authorise(state, viewer, command)
    result = odds(GAMES[state.game], state, command, by_gm=viewer.role == "gm")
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
