"""What saving or importing a sheet would come to, found by doing it and keeping nothing."""

from recamara.formats.actors import importing
from recamara.formats.actors.systems import read_actor
from recamara.rules.dice import Dice
from recamara.rules.engine.game import Game
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.state import State
from recamara.rules.sheets import reading
from recamara.rules.sheets.differences import differences, reward_differences
from recamara.rules.sheets.warnings import needing_a_trait, warnings_for
from recamara.rules.text.names import unused
from recamara_protocol.commands import ImportActor
from recamara_protocol.queries import PreviewImport, PreviewImportResult, PreviewSheet, PreviewSheetResult


def preview_sheet(game: Game, query: PreviewSheet) -> PreviewSheetResult:
    """It reads nothing of the table, so anyone may ask."""
    return PreviewSheetResult(warnings_for(game, reading.read(query.sheet, reading.blank(query.sheet), game.book)))


def preview_import(game: Game, state: State, query: PreviewImport) -> PreviewImportResult:
    free_id = query.character or unused("new", state.characters)
    imported = read_actor(game, free_id, query.actor)
    if query.character:
        known = state.characters.get(query.character)
    else:
        known = importing.character_of(imported, state.characters.values())
    command = ImportActor(known.id if known else free_id, query.actor, traits=query.traits)
    # A lower maximum may fell the character, and call for dice that change nothing on the sheet.
    resolution = Resolution(state, game, Dice(lambda sides: 1), by_gm=True, force=False, modifiers={})
    importing.take_in(resolution, command, imported)
    character = resolution.character(command.character)
    return PreviewImportResult(
        character=known.id if known else None,
        name=character.name,
        changes=[*differences(known, character), *reward_differences(known, character)] if known else [],
        left_out=imported.left_out,
        needs_trait=needing_a_trait(game, character),
        warnings=warnings_for(game, character),
        sheet=reading.sheet_of(character),
    )
