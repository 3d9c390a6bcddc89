"""A character's sheet as a file, with what the one who asks for it may read."""

from recamara.rules.importing.character_file import STAY_AT_THE_TABLE, VERSION
from recamara.rules.model.state import State
from recamara.rules.names import slug
from recamara.rules.sheets.reading import sheet_of
from recamara.table.audience import Viewer
from recamara.table.rights import owned_character
from recamara.table.sheet_access import READ_BY_GM, READ_BY_OWNERS
from recamara_protocol.queries import CharacterFile, ExportCharacterResult
from recamara_protocol.sheets import Sheet


def export_character(state: State, viewer: Viewer, character_id: str) -> ExportCharacterResult:
    """A player's character is likely to be handed to that player, so even the GM's file of it has no GM's notes."""
    character = owned_character(state, viewer, character_id)
    readable = READ_BY_OWNERS if character.owners else READ_BY_GM
    whole = sheet_of(character)
    # A portrait's id means nothing at another table: the page puts the picture itself in the file.
    taken = {field: getattr(whole, field) for field in readable if field not in (*STAY_AT_THE_TABLE, "portrait")}
    sheet = Sheet("character", **{field: value for field, value in taken.items() if value or value == 0})
    filename = f"{slug(character.name) or 'character'}.recamara.json"
    return ExportCharacterResult(filename, CharacterFile(VERSION, state.game, sheet))
