"""One character as a file, to take to another table: writing it and reading it."""

from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import astuple

from recamara.formats.actors.builder import Imported, SheetBuilder
from recamara.formats.figures.values import fields, number, short
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Character, Rewards
from recamara.rules.sheets.reading import sheet_of
from recamara.rules.text.names import slug
from recamara_protocol.errors import invalid
from recamara_protocol.queries import CharacterFile, ExportCharacterResult, Unspent
from recamara_protocol.sheets import Sheet

VERSION = 1
STAY_AT_THE_TABLE = ("id", "hp", "owners", "hidden", "actor_uuid")
"""The fields of a sheet that mean nothing anywhere else."""


def is_character_file(document: object) -> bool:
    return "recamara_character" in fields(document)


def read_character_file(book: Book, character_id: str, document: dict[str, Any]) -> Imported:
    """A field that this version lacks is reported as left out."""
    if number(document["recamara_character"]) != VERSION:
        raise invalid("actor", "newer_file", "the file is from a later version of Recámara")
    if slug(short(document.get("game"))) != slug(book.id):
        raise invalid("actor", "wrong_game", f"this is a {book.title} table", short(document.get("game")) or None)
    builder, known = SheetBuilder(book), {}
    for field, value in fields(document.get("sheet")).items():
        if field not in Sheet.__struct_fields__:
            builder.leave_out(field, "no_place", value)
        elif field not in STAY_AT_THE_TABLE:
            known[field] = value
    try:
        sheet = convert(known | {"id": character_id}, Sheet, strict=False)
        unspent = convert(document.get("rewards"), Unspent | None, strict=False)
    except ValidationError as error:
        where = str(error).rpartition("`$.")[2].strip("`") if "`$." in str(error) else None
        raise invalid("actor", "damaged_file", f"the sheet in the file cannot be read: {error}", where) from None
    if unspent and not book.professions:
        builder.leave_out("rewards", "no_place")
    rewards = Rewards(*astuple(unspent)) if unspent and book.professions else None
    lacking = set(Sheet.__struct_fields__) - known.keys()
    return Imported(sheet, builder.left_out, lacking, {}, set(), None, rewards)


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
