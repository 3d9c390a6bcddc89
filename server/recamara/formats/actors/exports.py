"""A character's sheet as a file, for another table."""

from msgspec.structs import astuple

from recamara.formats.actors.character_file import STAY_AT_THE_TABLE, VERSION
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Character, Rewards
from recamara.rules.sheets.reading import sheet_of
from recamara.rules.text.names import slug
from recamara_protocol.queries import CharacterFile, ExportCharacterResult, Unspent
from recamara_protocol.sheets import Sheet


def export_character(book: Book, character: Character, readable: list[str]) -> ExportCharacterResult:
    """An empty field is left out, so that it erases nothing where the file is read.

    The rewards are there even if all are spent, or they could be spent again at the table that granted them.
    """
    whole = sheet_of(character)
    # A portrait's id means nothing at another table: the page puts the picture itself in the file.
    taken = {field: getattr(whole, field) for field in readable if field not in (*STAY_AT_THE_TABLE, "portrait")}
    sheet = Sheet("character", **{field: value for field, value in taken.items() if value or value == 0})
    rewards = Unspent(*astuple(character.rewards or Rewards())) if book.professions else None
    filename = f"{slug(character.name) or 'character'}.recamara.json"
    return ExportCharacterResult(filename, CharacterFile(VERSION, book.id, sheet, rewards))
