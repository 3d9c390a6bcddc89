"""Weapons from the rows of a spreadsheet. A row that cannot be read is named, and spoils no other."""

import re
from collections.abc import Iterable
from typing import Any, cast, get_args

from msgspec import ValidationError, convert

from recamara.rules.armoury.rows import Column, Row, read_table
from recamara.rules.armoury.stock import name_key, read_weapons
from recamara.rules.engine.book import Book
from recamara.rules.figures import read_figure
from recamara.rules.importing.builder import max_length, short
from recamara.rules.model.armoury import Stocked
from recamara.rules.names import fold
from recamara_protocol.base import Burst, Count, Name
from recamara_protocol.commands import MAX_STOCKED
from recamara_protocol.errors import Cause, Refusal, invalid
from recamara_protocol.queries import BadRow, PreviewArmouryResult
from recamara_protocol.sheets import RateOfFire, Rounds, WeaponSheet

_BURSTS = get_args(Burst)
_MOST_ROWS = 2 * MAX_STOCKED
_LAST_UNIT = re.compile(r"[^\d/]*$")


def preview_armoury(book: Book, armoury: Iterable[Stocked], pasted: str) -> PreviewArmouryResult:
    columns, rows = read_table(pasted)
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
    ignored = [short(column.heading) for column in columns if column.field is None and column.heading]
    replaces = [stocked.weapon.name for stocked in armoury if name_key(stocked.weapon.name) in weapons]
    return PreviewArmouryResult(list(weapons.values()), bad_rows, ignored, replaces)


def _too_many() -> Refusal:
    return Refusal("too_many", f"an armoury holds {MAX_STOCKED} weapons", field="text")


def _weapon(book: Book, columns: list[Column], row: Row) -> WeaponSheet:
    cells = {column.field: cell for column, cell in zip(columns, row.cells, strict=False) if column.field and cell}
    units = {column.field: column.unit for column in columns}
    for field in ("name", "damage"):
        if field not in cells:
            raise invalid(field, "blank", "each weapon needs one")
    for field, cell in cells.items():
        if len(cell) > max_length(Name):
            raise invalid(field, "too_large", "it is too long")
    if read_figure(cells.get("trait", "")):
        raise invalid("trait", "unknown_name", "a number is no skill", cells["trait"])
    weapon = WeaponSheet(
        cells["name"],
        cells["damage"],
        trait=_trait(book, cells.get("trait")),
        capacity=_whole(cells.get("capacity"), "capacity", Count),
        deals=_deals(book, cells.get("deals")),
        **_ranges(book, *(_distances(cells.get(field), units.get(field)) for field in ("point_blank", "range"))),
        **_fire(book, cells),
    )
    return read_weapons(book, [weapon])[0]


def _trait(book: Book, cell: str | None) -> str | None:
    """A full stop after one of the game's skills ends the row. After any other it may mark an abbreviation."""
    bare = cell and cell.removesuffix(".")
    return bare if bare and book.trait_names.key(bare) in (*book.attributes, *book.skills) else cell


def _whole(cell: str | None, field: str, kind: Any) -> int | None:
    """It may be followed by a word, as in "6 rounds". A dash or a zero is nothing."""
    if not cell or not cell.strip(" -–—"):
        return None
    figure = read_figure(cell)
    try:
        if figure and figure[0].is_integer():
            return cast(int, convert(int(figure[0]), kind)) if figure[0] else None
    except ValidationError:
        pass
    raise invalid(field, "bad_number", f"{cell!r} is not a whole number that fits", cell)


def _distances(cell: str | None, heading_unit: str | None) -> list[str]:
    """In "10/50 ft", the unit is that of both."""
    if not cell:
        return []
    unit = _LAST_UNIT.findall(cell)[0].strip(" -–—") or heading_unit or ""
    parts = [part.strip(" –—") for part in cell.split("/")]
    return [f"{part} {unit}".strip() if part[-1:].isdigit() else "" if part == "-" else part for part in parts]


def _ranges(book: Book, near: list[str], far: list[str]) -> dict[str, Any]:
    distances = near + far
    if book.range_presets:
        return {"range_edges": distances}
    if len(near) > 1 or len(distances) > 2:
        raise invalid("range", "bad_number", "give the range, or point blank and the range", "/".join(distances))
    if len(distances) == 2:
        return {"point_blank": distances[0], "range": distances[1]}
    return {"point_blank": near[0] if near else None, "range": far[0] if far else None}


def _fire(book: Book, cells: dict[str, str]) -> dict[str, Any]:
    """A game writes it as one number, or else as three bursts: short/medium/full."""
    cell = cells.get("rate_of_fire", "")
    if "rate_of_fire" in book.features:
        return {"rate_of_fire": _whole(cell, "rate_of_fire", RateOfFire)}
    typed = [cells.get(burst) for burst in _BURSTS] if cell in ("", "0", "1") else cell.split("/")
    if len(typed) != len(_BURSTS):
        raise invalid("bursts", "bad_number", "give three, as in 3/10/20", cell)
    rounds = {burst: _whole(each, "bursts", Rounds) for burst, each in zip(_BURSTS, typed, strict=True)}
    return {"bursts": {burst: count for burst, count in rounds.items() if count}}


def _deals(book: Book, cell: str | None) -> Any:
    kinds = book.words.get("deals")
    if not (cell and kinds):
        return None
    for kind, said in kinds.items():
        if fold(cell) in (fold(said.es), fold(said.en)):
            return kind
    raise invalid("deals", "bad_choice", f"it is one of {', '.join(kinds)}", cell)
