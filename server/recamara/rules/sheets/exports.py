"""A character's sheet as a file, for another table."""

from recamara.rules.importing.character_file import STAY_AT_THE_TABLE, VERSION
from recamara.rules.model.character import Character
from recamara.rules.names import slug
from recamara.rules.sheets.reading import sheet_of
from recamara_protocol.base import GameName
from recamara_protocol.queries import CharacterFile, ExportCharacterResult
from recamara_protocol.sheets import Sheet


def export_character(game: GameName, character: Character, readable: list[str]) -> ExportCharacterResult:
    """An empty field is left out, so that it erases nothing where the file is read."""
    whole = sheet_of(character)
    # A portrait's id means nothing at another table: the page puts the picture itself in the file.
    taken = {field: getattr(whole, field) for field in readable if field not in (*STAY_AT_THE_TABLE, "portrait")}
    sheet = Sheet("character", **{field: value for field, value in taken.items() if value or value == 0})
    filename = f"{slug(character.name) or 'character'}.recamara.json"
    return ExportCharacterResult(filename, CharacterFile(VERSION, game, sheet))
