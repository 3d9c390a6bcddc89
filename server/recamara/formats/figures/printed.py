"""Figures as books print them: abbreviated, and told from prose by their look alone."""

import re
from itertools import chain

from recamara.rules.engine.book import Book
from recamara.rules.text.names import fold

_LONGEST = 1_000
_ABBREVIATION = re.compile(r"[^\W\d_]{3,4}\.?")
_HIT_POINTS = re.compile(r"(?:^|[,;|·(]|[0-9] )[-* ]*(?:PV|HP|Puntos de vida|Hit points)\b[:*| ]+[0-9]", re.IGNORECASE)
_FIGURE = re.compile(r"\b[A-ZÁÉÍÓÚ][^\W\d]+\.?[:*| ]+[+-]?[0-9]{1,3}(?: ?%)?(?=[,;|·* ]|\.?$)")
_HEAD_OF_A_TABLE = re.compile(r"[|>*\s]*(?:[A-Z]{2,4}[|*\s]+){3,}[A-Z]{2,4}[|*\s]*")


def attribute_abbreviated(typed: str, book: Book) -> str | None:
    """The name of the only attribute that begins with these three or four letters, in either language."""
    traits = book.every_trait
    if not _ABBREVIATION.fullmatch(typed) or traits.key(typed) in traits.spanish:
        return None
    start = fold(typed.removesuffix("."))
    attributes = dict.fromkeys(chain(book.attributes, *book.attribute_groups.values()))
    for language in "es", "en":
        names = (traits.names(each)[language] for each in attributes)
        if found := [name for name in names if fold(name).startswith(start)]:
            return found[0] if len(found) == 1 else None
    return None


def is_stat_line(text: str) -> bool:
    """Whether it is someone's figures in any game: hit points, a run of names and numbers, or their table's head."""
    if len(text) > _LONGEST:
        return False
    figures = _FIGURE.findall(text)
    is_a_run = len(figures) >= 3 or sum(each.endswith("%") or each[:3].isupper() for each in figures) >= 2
    is_dense = len(re.findall(r"\w+", text)) <= 4 * len(figures)
    return (is_a_run and is_dense) or bool(_HIT_POINTS.search(text) or _HEAD_OF_A_TABLE.fullmatch(text))
