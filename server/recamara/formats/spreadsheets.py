"""Weapons from the rows of a spreadsheet. A row that cannot be read is named, and spoils no other."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple, cast

from recamara.formats.figures.values import max_length, short, text
from recamara.formats.figures.weapons import (
    NUMERIC,
    WeaponFigure,
    is_nothing,
    label_words,
    made_a_date,
    read_weapon_figures,
    spare_meanings,
    weapon_figure,
)
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Stocked
from recamara.rules.sheets.armoury import name_key, read_weapons
from recamara_protocol.base import Name
from recamara_protocol.commands import MAX_STOCKED
from recamara_protocol.errors import Cause, Refusal, invalid
from recamara_protocol.queries import BadRow, PreviewArmouryResult
from recamara_protocol.sheets import WeaponSheet

_MOST_ROWS = 2 * MAX_STOCKED
_ROWS_ABOVE_HEADINGS = 5
_SEPARATORS = "\t;|,"
_EXCELS_HINT = re.compile(r"\Asep=.(?=[\r\n])")
_DAY_NUMBER = re.compile(r"[0-9]{5}")
"""How Excel shows a date once its cell is given another format."""

_Column = WeaponFigure
"""A heading, with no value yet. Its meaning is "name" for the weapons' names, and "" if it is passed over."""
_UNHEADED = [_Column(meaning, None) for meaning in ("name", "damage", "ammunition", "range", "rate_of_fire", "trait")]


class _Row(NamedTuple):
    line: int
    cells: list[str]


def preview_armoury(book: Book, armoury: Iterable[Stocked], pasted: str) -> PreviewArmouryResult:
    columns, rows = _table(book, _rows(pasted))
    if len(rows) > _MOST_ROWS:
        raise _too_many()
    weapons: dict[str, WeaponSheet] = {}
    bad_rows = []
    for row in rows:
        if extra := next(filter(None, row.cells[len(columns) :]), None):
            bad_rows.append(BadRow(row.line, "extra_cells", value=short(extra)))
            continue
        try:
            weapon = _weapon(book, columns, row)
            if weapons.setdefault(name_key(weapon.name), weapon) is not weapon:
                raise invalid("name", "duplicate", "it is there twice", weapon.name)
        except Refusal as refusal:
            field = (refusal.field or "").rpartition(".")[2]
            bad_rows.append(BadRow(row.line, cast(Cause, refusal.cause), field, short(refusal.value) or None))
    if len(weapons) > MAX_STOCKED:
        raise _too_many()
    ignored = [short(column.label) for column in columns if column.label and not column.meaning]
    replaces = [stocked.weapon.name for stocked in armoury if name_key(stocked.weapon.name) in weapons]
    return PreviewArmouryResult(list(weapons.values()), bad_rows, ignored, replaces)


def _too_many() -> Refusal:
    return Refusal("too_many", f"an armoury holds {MAX_STOCKED} weapons", field="text")


def _weapon(book: Book, columns: list[_Column], row: _Row) -> WeaponSheet:
    cells = zip(columns, row.cells, strict=False)
    figures = {column.meaning: column._replace(value=cell) for column, cell in cells if column.meaning and cell}
    for field in ("name", "damage"):
        if field not in figures:
            raise invalid(field, "blank", "each weapon needs one")
    name = text(figures.pop("name").value)
    if len(name) > max_length(Name):
        raise invalid("name", "too_large", "it is too long")
    for figure in figures.values():
        if figure.meaning in NUMERIC and _DAY_NUMBER.fullmatch(text(figure.value)):
            raise made_a_date(figure)
    read = read_weapon_figures(book, list(figures.values()))
    for _, refusal in read.unread:
        raise refusal
    return read_weapons(book, [WeaponSheet(name, **read.fields)])[0]


def _rows(pasted: str) -> list[_Row]:
    pasted = _EXCELS_HINT.sub("", pasted.replace("\ufeff", "").replace("\0", ""))
    lines = [line for line in pasted.splitlines() if line.strip()]
    usual = (each for each in _SEPARATORS if 2 * sum(each in line for line in lines) >= len(lines))
    reader = csv.reader(io.StringIO(pasted, newline=""), delimiter=next(usual, "\t"), skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        tidied = ["" if is_nothing(cell) else cell for cell in map(text, cells)]
        if any(tidied):
            rows.append(_Row(line, tidied))
        line = reader.line_num + 1
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [_Row(row.line, row.cells[margin:]) for row in rows]


def _table(book: Book, rows: list[_Row]) -> tuple[list[_Column], list[_Row]]:
    """The columns, and the rows under their headings. Whatever is above the headings is taken for a title."""
    for index, row in enumerate(rows[: _ROWS_ABOVE_HEADINGS + 1]):
        columns = [weapon_figure(cell) or _Column("", None, cell) for cell in row.cells]
        if any(column.meaning == "damage" for column in columns):
            return _once_each(book, _named(columns)), rows[index + 1 :]
    return _UNHEADED, rows


def _named(columns: list[_Column]) -> list[_Column]:
    """The names are under "Name", or else "Weapon", or else the first heading that means nothing else."""
    free = [at for at, column in enumerate(columns) if not column.meaning]
    named = [at for at in free if label_words(columns[at].label) in ("name", "nombre")]
    called = [at for at in free if columns[at].label.casefold() in ("arma", "armas", "weapon", "weapons")]
    chosen = (named or called or free)[:1]
    return [column._replace(meaning="name") if at in chosen else column for at, column in enumerate(columns)]


def _once_each(book: Book, columns: list[_Column]) -> list[_Column]:
    """Of two columns with one meaning the first is read, and none that a sheet has no place for."""
    first = {column.meaning: at for at, column in reversed(list(enumerate(columns)))}
    read = {at for meaning, at in first.items() if meaning not in spare_meanings(book, first)}
    return [column if at in read else column._replace(meaning="") for at, column in enumerate(columns)]
