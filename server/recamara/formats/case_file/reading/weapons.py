"""A person's line of weapons, such as "Automática del 45, daño 2d10, alcance 3/15, munición 7"."""

import re

from msgspec import ValidationError, convert, to_builtins

from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.lines import Line, items, unescaped
from recamara.formats.figures.weapons import DEALS, WEAPON, WeaponFigure, read_weapon_figures, weapon_figure
from recamara.rules.sheets.armoury import name_key, read_weapons
from recamara.rules.text.dashes import plain_dashes
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import WeaponSheet

_DICE = re.compile(r"[0-9]*[dD][0-9][0-9dD +*-]*")
_COUNTED = re.compile(r"[0-9][0-9+ ]* (\w+)")
_BRACKETED = re.compile(r"(.*?[^\\])\(([^()]*)\)")
_WORDS_IN_A_LABEL = 4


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
    for item in (part for each in items(typed) for part in _unbracketed(each)):
        if weapons and (figure := _figure(item)):
            weapons[-1][1].append(figure)
        elif not weapons or several or name_key(item) in context.armoury:
            weapons.append((unescaped(item), []))
        else:
            raise ValueError(item)
    return weapons


def _unbracketed(item: str) -> list[str]:
    """A weapon's figures may follow its name in brackets."""
    found = _BRACKETED.fullmatch(item)
    inside = items(found[2]) if found else []
    return [found[1], *inside] if found and inside and _figure(inside[0]) and not _figure(item) else [item]


def _figure(item: str) -> WeaponFigure | None:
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
