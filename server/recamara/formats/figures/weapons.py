"""A weapon's figures, as people name and write them in a spreadsheet, a case file or an actor.

Each of those formats finds the labels and their values. What they mean is decided here, and nowhere else.
"""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, get_args

from msgspec import ValidationError, convert

from recamara.formats.figures.labels import Labels
from recamara.formats.figures.values import text
from recamara.rules.engine.book import Book
from recamara.rules.sheets import reading
from recamara.rules.text.figures import METRES_IN, read_figure
from recamara.rules.text.names import fold, plain_dashes, words
from recamara_protocol.base import Burst, Count, Name
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.sheets import RateOfFire, Rounds

WEAPON = Labels(
    damage=("daño|danio", "damage|dmg"),
    trait=("habilidad", "skill|trait"),
    capacity=("capacidad|cargador|balas|cartuchos|cap", "capacity|magazine|rounds|shots"),
    ammunition=("munición|mun", "ammo|ammunition"),
    point_blank=("quemarropa|a quemarropa|bocajarro|alcance corto", "point blank|short range"),
    range=("alcance|alcances|alcance básico", "range|ranges|basic range"),
    rate_of_fire=("CdF|Cd F|C d F|cadencia|cadencia fuego|ráfagas", "RoF|Ro F|R o F|rate of fire|fire rate|bursts"),
    short=("ráfaga corta", "short burst"),
    medium=("ráfaga media", "medium burst"),
    full=("ráfaga completa", "full burst"),
    deals=("causa|tipo daño", "deals|damage type"),
)
"""`ammunition` is the capacity in some books, and the calibre in others."""
DEALS = Labels(blows=("golpes", "blows"), wounds=("heridas", "wounds"))
BURSTS: tuple[Burst, ...] = get_args(Burst)
NUMERIC = ("capacity", "ammunition", "point_blank", "range", "rate_of_fire", *BURSTS)

_FILLERS = {"roll", "dice", "formula", "base", "weapon", "tirada", "dados", "arma", "de", "del", "in", "en"}
"""Words that change nothing in a label, as in "Damage Roll"."""
_COUNTING = re.compile(r"bala|cartucho|tiro|disparo|proyectil|cargador|tambor|round|rds|shot|bullet|shell|mag\b|clip")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NOTHING = re.compile(r"[:?-]*|n/?a", re.IGNORECASE)
_MONTH = r"(?:ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sept?|oct|nov|dic|dec)\.?"
_DATE = re.compile(
    rf"(?:\d\d?[/-]\d\d?[/-](?:19|20)\d\d|\d{{4}}-\d\d-\d\d)(?: \d\d?:[\d:]+)?"
    rf"|\d\d?[ /-]{_MONTH}(?:[ /-]\d+)?|{_MONTH}[ /-]\d+",
    re.IGNORECASE,
)


class WeaponFigure(NamedTuple):
    """A value as it was found. `meaning` is one of `WEAPON`'s, and `unit` is any that its label gives."""

    meaning: str
    value: object
    label: str = ""
    unit: str = ""


class WeaponReading(NamedTuple):
    """`fields` are those of a `WeaponSheet`. A figure is `spare` if a sheet has no place for it."""

    fields: dict[str, Any]
    unread: list[tuple[WeaponFigure, Refusal]]
    spare: list[WeaponFigure]


def label_words(label: str) -> str:
    """Without its fillers and its unit."""
    return " ".join(word for word in words(label) if word not in _FILLERS and word not in METRES_IN)


def weapon_figure(label: str, value: object = None, key: str = "") -> WeaponFigure | None:
    """None unless the label, or else the key that it is stored under, names one of a weapon's figures."""
    names = (label, key, _WORD_START.sub(" ", label))
    meaning = next(filter(None, (WEAPON.meaning(label_words(name)) for name in names)), None)
    unit = next((word for name in names for word in words(name) if word in METRES_IN), "")
    return WeaponFigure(meaning, value, label, unit) if meaning else None


def is_nothing(typed: str) -> bool:
    """Whether it is how a table leaves a cell empty, such as a dash."""
    return bool(_NOTHING.fullmatch(plain_dashes(typed).strip()))


def spare_meanings(book: Book, meanings: Collection[str]) -> set[str]:
    """Beside a capacity, the ammunition is its calibre or how much is carried."""
    spare = {"ammunition": "capacity" in meanings, "deals": "deals" not in book.words}
    return {meaning for meaning, is_spare in spare.items() if is_spare}


def read_weapon_figures(book: Book, figures: list[WeaponFigure]) -> WeaponReading:
    """A figure that cannot be read spoils no other."""
    spare = spare_meanings(book, [figure.meaning for figure in figures])
    fields: dict[str, Any] = {}
    given_by: dict[str, WeaponFigure] = {}
    unread = []
    for figure in (each for each in figures if each.meaning not in spare):
        try:
            given = _read(book, figure)
            filled = {field: value for field, value in given.items() if value}
            if twice := filled.keys() & given_by.keys():
                raise invalid(min(twice), "duplicate", "it is given twice", text(figure.value))
        except Refusal as refusal:
            unread.append((figure, refusal))
        else:
            fields = given | fields | filled
            given_by |= dict.fromkeys(filled, figure)
    for field in ("range_edges", "point_blank"):
        try:
            fields |= _fitted(book, fields, field) if fields.get(field) else {}
        except Refusal as refusal:
            unread.append((given_by[field], refusal))
            del fields[field]
    if bursts := {burst: fields.pop(burst) for burst in BURSTS if burst in fields}:
        fields["bursts"] = {burst: rounds for burst, rounds in bursts.items() if rounds}
    return WeaponReading(fields, unread, [figure for figure in figures if figure.meaning in spare])


def made_a_date(figure: WeaponFigure) -> Refusal:
    field = "capacity" if figure.meaning == "ammunition" else "bursts" if figure.meaning in BURSTS else figure.meaning
    return invalid(field, "excel_date", "Excel has made it a date; give its column the format Text", text(figure.value))


def _read(book: Book, figure: WeaponFigure) -> dict[str, Any]:
    """Each burst is a field of its own here."""
    typed = "" if is_nothing(text(figure.value)) else text(figure.value)
    if figure.meaning in NUMERIC and isinstance(figure.value, bool | list | dict):
        raise invalid(figure.meaning, "bad_number", "it is not a number")
    if figure.meaning in NUMERIC and _DATE.fullmatch(typed):
        raise made_a_date(figure)
    match figure.meaning:
        case "damage":
            return {"damage": reading.damage(typed, "damage", book)} if typed else {}
        case "trait":
            return {"trait": _trait(book, typed)}
        case "capacity" | "ammunition":
            return {"capacity": _capacity(typed, may_be_a_calibre=figure.meaning == "ammunition")}
        case "point_blank" | "range":
            # As text, 1.125 would be refused: in Spanish it is more than a thousand.
            return _ranges(book, figure, f"{figure.value:.9f}" if isinstance(figure.value, float) else typed)
        case "rate_of_fire":
            return _fire(book, typed)
        case "deals":
            if typed and not DEALS.meaning(typed):
                raise invalid("deals", "bad_choice", "it is blows or wounds", typed)
            return {"deals": DEALS.meaning(typed)}
    return {figure.meaning: _whole([typed], "bursts", Rounds)}


def _trait(book: Book, typed: str) -> str | None:
    """A full stop after one of the game's skills ends the sentence. After any other it may mark an abbreviation."""
    if read_figure(typed):
        raise invalid("trait", "unknown_name", "a number is no skill", typed)
    bare = typed.removesuffix(".")
    try:
        name = bare if book.trait_names.key(bare) in (*book.attributes, *book.skills) else typed
        return str(convert(name, Name)) if fold(name) else None
    except ValidationError:
        raise invalid("trait", "too_large", "it is too long") from None


def _capacity(typed: str, *, may_be_a_calibre: bool) -> int | None:
    """In "7+1", the one is in the chamber. "9 mm" and "38 Special" count nothing."""
    parts = typed.split("+")
    _, unit = read_figure(parts[-1]) or (0, "")
    if unit.startswith("mm") or (may_be_a_calibre and unit and not _COUNTING.search(unit)):
        raise invalid("capacity", "bad_number", f"{typed!r} is not a number of rounds", typed)
    return _whole(parts, "capacity", Count)


def _whole(addends: list[str], field: str, kind: Any) -> int | None:
    """Their sum. Each may be followed by a word, as in "6 rounds". A zero is nothing."""
    typed = "+".join(addends).strip()
    if is_nothing(typed):
        return None
    numbers = [figure[0] for figure in map(read_figure, addends) if figure and figure[0].is_integer()]
    try:
        if len(numbers) == len(addends):
            return int(convert(int(sum(numbers)), kind)) if any(numbers) else None
    except ValidationError:
        pass
    raise invalid(field, "bad_number", f"{typed!r} is not a whole number that fits", typed)


def _fire(book: Book, typed: str) -> dict[str, Any]:
    """A game writes it as one number, or else as three bursts: short/medium/full."""
    if "rate_of_fire" in book.features:
        return {"rate_of_fire": _whole([typed], "rate_of_fire", RateOfFire)}
    parts = [""] * len(BURSTS) if typed in ("", "0", "1") else typed.split("/")
    if len(parts) != len(BURSTS):
        raise invalid("bursts", "bad_number", "give three, as in 3/10/20", typed)
    return {burst: _whole([part], "bursts", Rounds) for burst, part in zip(BURSTS, parts, strict=True)}


def _ranges(book: Book, figure: WeaponFigure, typed: str) -> dict[str, Any]:
    """The range, point blank and the range, or each of a game's ranges. In "10/50 ft", the unit is that of both."""
    field, parts = figure.meaning, ["" if is_nothing(part) else part.strip() for part in typed.split("/")]
    if len(parts) > (1 if field == "point_blank" else max(2, len(book.range_presets))):
        raise invalid(field, "bad_number", "it has too many distances", typed)
    unit = (read_figure(parts[-1]) or (0, ""))[1] or figure.unit
    metres = [reading.distance(f"{part} {unit}".strip() if part[-1:].isdigit() else part, field) for part in parts]
    if len(metres) > 2:
        return {"range_edges": list(filter(None, metres))}
    return dict(zip((field, "point_blank"), reversed(metres), strict=False))


def _fitted(book: Book, fields: dict[str, Any], field: str) -> dict[str, Any]:
    """Refuses a distance that does not agree with the others. Point blank may be the first of a game's ranges."""
    near, far, edges = (fields.get(each) for each in ("point_blank", "range", "range_edges"))
    if field == "point_blank":
        reading.require_in_order(near, far, field)
        return {}
    if near and edges and len(edges) < len(book.range_presets):
        return {"point_blank": None, field: reading.range_edges([near, *edges], field, book)}
    return {field: reading.range_edges(fields[field], field, book)}
