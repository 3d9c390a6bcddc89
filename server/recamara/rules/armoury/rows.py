"""Pasted text as rows of cells, and which of a weapon's figures each column holds."""

import csv
import io
import re
from typing import NamedTuple

from recamara.rules.importing.values import text
from recamara.rules.importing.weapon_words import WEAPON_FIELDS, weapon_field

_SEPARATORS = "\t;|,"
_NOTHING = re.compile(r"[-–—:?]*|n/?a", re.IGNORECASE)
_EXCELS_HINT = re.compile(r"\Asep=.(?=[\r\n])")
_ROWS_ABOVE_HEADINGS = 5

_HEADINGS = WEAPON_FIELDS | {
    "name": {"name", "nombre"},
    "capacity": WEAPON_FIELDS["capacity"] | {"balas", "cartuchos", "rounds", "shots", "mun", "cap"},
    "range": WEAPON_FIELDS["range"] | {"ranges", "alcances"},
    "rate_of_fire": {"cdf", "cadencia", "cadencia-fuego", "rafagas", "rof", "rate-of-fire", "fire-rate", "bursts"},
    "short": {"rafaga-corta", "short-burst"},
    "medium": {"rafaga-media", "medium-burst"},
    "full": {"rafaga-completa", "full-burst"},
    "deals": {"causa", "deals", "tipo-dano", "damage-type"},
}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Column(NamedTuple):
    """`field` is None for one that is not understood."""

    field: str | None
    unit: str | None = None
    heading: str = ""


_UNHEADED = [Column(field) for field in ("name", "damage", "capacity", "range", "rate_of_fire", "trait")]


def read_table(pasted: str) -> tuple[list[Column], list[Row]]:
    """Whatever is above a row of headings is taken for a title."""
    rows = _rows(pasted)
    for index, row in enumerate(rows[: _ROWS_ABOVE_HEADINGS + 1]):
        columns = [Column(*weapon_field(_HEADINGS, cell), cell) for cell in row.cells]
        if any(column.field == "damage" for column in columns):
            return _named(_once_each(columns)), rows[index + 1 :]
    return _UNHEADED, rows


def _rows(pasted: str) -> list[Row]:
    pasted = _EXCELS_HINT.sub("", pasted.replace("\ufeff", "").replace("\0", ""))
    lines = [line for line in pasted.splitlines() if line.strip()]
    usual = (each for each in _SEPARATORS if 2 * sum(each in line for line in lines) >= len(lines))
    reader = csv.reader(io.StringIO(pasted, newline=""), delimiter=next(usual, "\t"), skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        tidied = ["" if _NOTHING.fullmatch(cell) else cell for cell in map(text, cells)]
        if any(tidied):
            rows.append(Row(line, tidied))
        line = reader.line_num + 1
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def _once_each(columns: list[Column]) -> list[Column]:
    first = {column.field: at for at, column in reversed(list(enumerate(columns)))}
    return [column if first[column.field] == at else column._replace(field=None) for at, column in enumerate(columns)]


def _named(columns: list[Column]) -> list[Column]:
    """The names are under "Weapon" or, failing that, under the first heading that means nothing else."""
    if any(column.field == "name" for column in columns):
        return columns
    spare = [at for at, column in enumerate(columns) if column.field is None]
    called = [at for at in spare if columns[at].heading.casefold() in ("arma", "armas", "weapon", "weapons")]
    chosen = (called or spare)[:1]
    return [Column("name") if at in chosen else column for at, column in enumerate(columns)]
