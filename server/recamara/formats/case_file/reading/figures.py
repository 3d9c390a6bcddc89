"""A person's lines of figures, such as "Vigor 60, Disparar 65%, PV 56" and "Colt, daño 2d10, alcance 3/15"."""

import re
from typing import NamedTuple

from msgspec import ValidationError, convert, to_builtins

from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.lines import Line, items, unescaped
from recamara.formats.figures.labels import FIGURES
from recamara.formats.figures.printed import attribute_abbreviated, is_stat_line
from recamara.formats.figures.weapons import DEALS, WEAPON, WeaponFigure, read_weapon_figures, weapon_figure
from recamara.rules.sheets.armoury import name_key, read_weapons
from recamara.rules.text.names import plain_dashes
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import WeaponSheet

_LONGEST = 500
_NUMBER = r"(?P<number>[+-]?[0-9]{1,9}) ?%?"
_NAME_FIRST = re.compile(
    rf"(?P<name>.*?(?:\\.|[^\s:=0-9+-]|[0-9](?=[ :=])))[ :=]{{0,3}}{_NUMBER}(?: ?\((?P<note>[^()]*)\))?"
)
_IN_BRACKETS = re.compile(rf"(?P<name>.+?) ?\({_NUMBER}\)(?P<note>)")
_NUMBER_FIRST = re.compile(rf"{_NUMBER} (?P<name>.+)(?P<note>)")
_BEFORE_A_DIGIT = re.compile(r"\W(?=[0-9])")
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9%]) (?:(?:[-–—/•ye]|and) )?(?=[^\W\d_])")
_LEADER = re.compile(r" ?[.…]{2,200} ?(?=[0-9])| [-–—] (?=[0-9]+ ?%)")
"""What leads the eye from a name to its number."""

_DICE = re.compile(r"[0-9]*[dD][0-9][0-9dD +*-]*")
_COUNTED = re.compile(r"[0-9][0-9+ ]* (\w+)")
_BRACKETED = re.compile(r"(.*?[^\\])\(([^()]*)\)")
_BEFORE_DICE = re.compile(r"(.+?) ([0-9]+[dD][0-9][0-9dD +-]*)")
_AND_ANOTHER = re.compile(r"(?:(?<=[0-9]\))|(?<=[dD][0-9])|(?<=[dD][0-9]{2})) (?:y|e|and) ")
_WEAPON = re.compile(r"(?:[^\s(]+ ){1,4}\(?[0-9]+[dD][0-9]+(?: ?[+-] ?\w+)?\)?")
_WORDS_IN_A_LABEL = 4


class Figure(NamedTuple):
    """`note` is what follows it in brackets."""

    name: str
    number: int
    note: str = ""


def read_figures(text: str, context: Context, *, may_abbreviate: bool = True) -> list[Figure | None]:
    """One for each item, with None for an item that is no figure. "Car 54" is an abbreviation only among others."""
    is_a_run = len(re.findall("[0-9]+", text)) >= 3

    def spelt_out(item: str) -> Figure | None:
        figure = _figure(item)
        if figure and may_abbreviate and (is_a_run or figure.name.isupper()) and not item.startswith("\\"):
            return figure._replace(name=attribute_abbreviated(figure.name, context.book) or figure.name)
        return figure

    found: list[Figure | None] = []
    for item in items(text):
        unparted = [spelt_out(part) for part in _AFTER_A_NUMBER.split(item)]
        if len(unparted) > 1 and all(unparted) and ("% " in item or is_known(unparted[0], context)):
            found += unparted
        else:
            found.append(spelt_out(item))
    return found


def is_known(figure: Figure | None, context: Context) -> bool:
    return figure is not None and _names_a_figure(figure.name, context)


def looks_like_figures(text: str, figures: list[Figure | None], context: Context) -> bool:
    """Whether a line that could not be read as figures was probably meant as such, and is worth a word."""
    if any(is_known(figure, context) for figure in figures) or is_stat_line(text) or _WEAPON.fullmatch(text):
        return True
    if figures and all(figure and len(figure.name.split()) <= 2 and abs(figure.number) < 1000 for figure in figures):
        return True
    backwards = filter(None, map(_NUMBER_FIRST.fullmatch, items(text)))
    if any("%" in each[0] and context.knows_trait(each["name"]) for each in backwards):
        return True
    if text.isupper() and (FIGURES.meaning(text) or attribute_abbreviated(text, context.book)):
        return True
    if text.startswith("|"):
        cells = items(text)
        return any(_names_a_figure(cell, context) or attribute_abbreviated(cell, context.book) for cell in cells)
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
    item = _BEFORE_A_DIGIT.sub(lambda sign: plain_dashes(sign[0]), _LEADER.sub(" ", item))
    found = _NAME_FIRST.fullmatch(item) or _IN_BRACKETS.fullmatch(item)
    if (backwards := _NUMBER_FIRST.fullmatch(item)) and FIGURES.meaning(backwards["name"]):
        found = backwards
    # "Vigor 5,5" and "PV 30/56" are not the figures of "Vigor 5," and "PV 30/".
    if found is None or re.search(r"[0-9][.,/dD]$", found["name"]) or is_stat_line(found["name"]):
        return None
    return Figure(unescaped(found["name"]), int(found["number"]), found["note"] or "")


def read_weapon_line(typed: str, line: Line, context: Context, *, several: bool) -> list[WeaponSheet] | None:
    """None, with its problem, unless all of the line can be read. One with no damage is taken from the armoury."""
    weapons = []
    try:
        for name, figures in _listed(typed, context, several=several):
            fields, unread, spare = read_weapon_figures(context.book, figures)
            for _, refusal in unread:
                raise refusal
            stocked = context.armoury.get(name_key(name))
            if not (stocked or "damage" in fields):
                context.problems.add(line.number, "unknown_weapon", name)
                return None
            if spare:
                context.partly_read.add(line.number)
            known = to_builtins(stocked) if stocked and "damage" not in fields else {"name": name}
            weapons.append(convert(known | fields, WeaponSheet))
        return read_weapons(context.book, weapons)
    except (ValueError, ValidationError, Refusal):
        context.problems.add(line.number, "unreadable_figures", line.text)
        return None


def _listed(typed: str, context: Context, *, several: bool) -> list[tuple[str, list[WeaponFigure]]]:
    weapons: list[tuple[str, list[WeaponFigure]]] = []
    listed = [one for each in items(typed) for one in _AND_ANOTHER.split(each)] if several else items(typed)
    for item in (part for each in listed for part in _unbracketed(each, several=several)):
        if weapons and (figure := _weapon_figure(item)):
            weapons[-1][1].append(figure)
        elif not weapons or several or name_key(item) in context.armoury:
            weapons.append((unescaped(item), []))
        else:
            raise ValueError(item)
    return weapons


def _unbracketed(item: str, *, several: bool) -> list[str]:
    """A weapon's figures may follow its name in brackets. In a list of `several`, its dice need none."""
    found = _BRACKETED.fullmatch(item) or (_BEFORE_DICE.fullmatch(item) if several and len(item) <= _LONGEST else None)
    inside = items(found[2]) if found else []
    return (
        [found[1], *inside] if found and inside and _weapon_figure(inside[0]) and not _weapon_figure(item) else [item]
    )


def _weapon_figure(item: str) -> WeaponFigure | None:
    """A label and its value, or a value that needs none: "2d10", "6 rounds" or "wounds"."""
    if DEALS.meaning(item):
        return WeaponFigure("deals", item)
    if _DICE.fullmatch(plain_dashes(item)):
        return WeaponFigure("damage", item)
    if (counted := _COUNTED.fullmatch(item)) and WEAPON.meaning(counted[1]) == "capacity":
        return WeaponFigure("capacity", item)
    label, colon, value = item.partition(":")
    words = item.split(" ")
    # A skill's name may begin with a word that a label can hold, as "Arma corta" does.
    most = 1 if WEAPON.meaning(words[0]) == "trait" else min(len(words), _WORDS_IN_A_LABEL)
    starts = [(label, value)] if colon else []
    starts += [(" ".join(words[:count]), " ".join(words[count:])) for count in range(most, 0, -1)]
    for label, value in starts:
        value = re.sub(r"^[=-] (?!/)", "", value.strip())
        if label.rstrip(").")[-1:].isalpha() and (figure := weapon_figure(label, unescaped(value))):
            return figure
    return None
