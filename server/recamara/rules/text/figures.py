"""Numbers and distances as people type them."""

import re
import unicodedata

from recamara.rules.text.names import fold, plain_dashes

_LONGEST = 40
_FIGURE = re.compile(r"([+-]?) ?([0-9]{1,9}(?:[.,][0-9]{1,9})?) ?([^0-9]*)")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPELLINGS = {
    1: "m mt mts metro metros metre metres meter meters",
    0.01: "cm",
    1000: "km",
    0.3048: "' ’ ′ ft foot feet pie pies",
    0.9144: "yd yds yard yards yarda yardas",
}
METRES_IN = {unit: length for length, units in _SPELLINGS.items() for unit in units.split()}


def read_figure(typed: str) -> tuple[float, str] | None:
    """A number and any unit. Takes "2,5" but not "1.500", which Spanish and English read differently."""
    typed = " ".join(typed.split())
    match = len(typed) <= _LONGEST and _FIGURE.fullmatch(unicodedata.normalize("NFKC", plain_dashes(typed)))
    if not match or _THOUSANDS_OR_DECIMALS.fullmatch(match[2]):
        return None
    return float(match[1] + match[2].replace(",", ".")), fold(match[3]).removesuffix(".")


def in_metres(number: float, unit: str) -> float | None:
    """None for a unit that is not known. With no unit it is metres already."""
    length = METRES_IN.get(unit or "m")
    return None if length is None else round(number * length, 9)
