"""One character as a file, to take to another table."""

from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import astuple

from recamara.formats.actors.builder import Imported, SheetBuilder, short
from recamara.formats.figures.values import fields, number
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Rewards
from recamara.rules.text.names import slug
from recamara_protocol.errors import invalid
from recamara_protocol.queries import Unspent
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
