"""A line of a person's figures, such as "Vigor 60, Disparar 65%, PV 56"."""

import re
from typing import NamedTuple

from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.lines import items, unescaped
from recamara.formats.figures.labels import FIGURES
from recamara.rules.text.dashes import plain_dashes

_LONGEST = 500
_NUMBER = r"(?P<number>[+-]?[0-9]{1,9}) ?%?"
_NAME_FIRST = re.compile(
    rf"(?P<name>.*?(?:\\.|[^\s:=0-9+-]|[0-9](?=[ :=])))[ :=]{{0,3}}{_NUMBER}(?: ?\((?P<note>[^()]*)\))?"
)
_IN_BRACKETS = re.compile(rf"(?P<name>.+?) ?\({_NUMBER}\)(?P<note>)")
_NUMBER_FIRST = re.compile(rf"{_NUMBER} (?P<name>.+)(?P<note>)")
_BEFORE_A_DIGIT = re.compile(r"\W(?=[0-9])")
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9%]) (?=[^\W\d_])")


class Figure(NamedTuple):
    """`note` is what follows it in brackets."""

    name: str
    number: int
    note: str = ""


def read_figures(text: str, context: Context) -> list[Figure | None]:
    """One for each item, with None for an item that is no figure."""
    found: list[Figure | None] = []
    for item in items(text):
        unparted = [_figure(part) for part in _AFTER_A_NUMBER.split(item)]
        if len(unparted) > 1 and all(unparted) and is_known(unparted[0], context):
            found += unparted
        else:
            found.append(_figure(item))
    return found


def is_known(figure: Figure | None, context: Context) -> bool:
    return figure is not None and _names_a_figure(figure.name, context)


def looks_like_figures(text: str, figures: list[Figure | None], context: Context) -> bool:
    """Whether a line that could not be read as figures was probably meant as such, and is worth a word."""
    if any(is_known(figure, context) for figure in figures):
        return True
    if figures and all(figure and len(figure.name.split()) <= 2 and abs(figure.number) < 1000 for figure in figures):
        return True
    if text.startswith("|"):
        return any(_names_a_figure(item, context) for item in items(text))
    words = text.replace(":", " ").replace(",", " ").split()
    for count in (1, 2, 3):
        rest = words[count:]
        if rest and _names_a_figure(" ".join(words[:count]), context):
            return len(rest) == 1 or any(letter.isdigit() for letter in rest[0])
    return False


def _names_a_figure(name: str, context: Context) -> bool:
    return bool(FIGURES.meaning(name)) or context.knows_trait(name)


def _figure(item: str) -> Figure | None:
    if len(item) > _LONGEST:
        return None
    item = _BEFORE_A_DIGIT.sub(lambda sign: plain_dashes(sign[0]), item)
    found = _NAME_FIRST.fullmatch(item) or _IN_BRACKETS.fullmatch(item)
    if (backwards := _NUMBER_FIRST.fullmatch(item)) and FIGURES.meaning(backwards["name"]):
        found = backwards
    # "Vigor 5,5" and "PV 30/56" are not the figures of "Vigor 5," and "PV 30/".
    if found is None or re.search(r"[0-9][.,/dD]$", found["name"]):
        return None
    return Figure(unescaped(found["name"]), int(found["number"]), found["note"] or "")
