"""A person's weapons, such as "Automática del 45, daño 2d10, alcance 3/15, munición 7"."""

import re
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from recamara.rules.armoury.stock import name_key, read_weapons
from recamara.rules.case_file.reading.context import Context
from recamara.rules.case_file.reading.labels import DEALS, WEAPON
from recamara.rules.case_file.reading.lines import Line, items, unescaped
from recamara.rules.figures import read_figure
from recamara_protocol.base import Burst
from recamara_protocol.errors import Refusal
from recamara_protocol.sheets import WeaponSheet

BURSTS: tuple[Burst, ...] = ("short", "medium", "full")
_NOTHING = ("", "-", "–", "—")
_DICE = re.compile(r"[0-9]*[dD][0-9][0-9dD +*-]*")
_BRACKETED = re.compile(r"(.*?[^\\])\(([^()]*)\)")

_Figures = dict[str, Any]


def read_weapon_line(typed: str, line: Line, context: Context, *, several: bool) -> list[WeaponSheet] | None:
    """None, with its problem, unless all of the line can be read. One with no damage is taken from the armoury."""
    weapons = []
    try:
        for name, figures in _listed(typed, context, several=several):
            stocked = context.armoury.get(name_key(name))
            if not (stocked or "damage" in figures):
                context.problems.add(line.number, "unknown_weapon", name)
                return None
            known = to_builtins(stocked) if stocked and "damage" not in figures else {"name": name}
            weapons.append(convert(known | figures, WeaponSheet))
        return read_weapons(context.book, weapons)
    except (ValueError, ValidationError, Refusal):
        context.problems.add(line.number, "unreadable_figures", line.text)
        return None


def _listed(typed: str, context: Context, *, several: bool) -> list[tuple[str, _Figures]]:
    weapons: list[tuple[str, _Figures]] = []
    for item in (part for each in items(typed) for part in _unbracketed(each)):
        figures = _figures(item) if weapons else None
        if figures is not None:
            if figures.keys() & weapons[-1][1].keys():
                raise ValueError(item)
            weapons[-1][1].update(figures)
        elif not weapons or several or name_key(item) in context.armoury:
            weapons.append((unescaped(item), {}))
        else:
            raise ValueError(item)
    return weapons


def _unbracketed(item: str) -> list[str]:
    """A weapon's figures may follow its name in brackets."""
    found = _BRACKETED.fullmatch(item)
    inside = items(found[2]) if found else []
    if found and inside and (WEAPON.split(inside[0]) or _DICE.fullmatch(inside[0])) and not WEAPON.split(item):
        return [found[1], *inside]
    return [item]


def _figures(item: str) -> _Figures | None:
    """The fields of a weapon that one item gives, or None if it is not one of a weapon's figures."""
    if deals := DEALS.meaning(item):
        return {"deals": deals}
    labelled = WEAPON.split(item)
    if labelled is None:
        return {"damage": item} if _DICE.fullmatch(item) else None
    value = unescaped(labelled.value)
    parts = [part.strip() for part in value.split("/")]
    match labelled.label:
        case "range":
            return _ranges(parts)
        case "capacity":
            return {"capacity": None if value in _NOTHING else int(value)}
        case "rate" if len(parts) == 1:
            return {"rate_of_fire": None if value in _NOTHING else int(value)}
        case "rate":
            bursts = zip(BURSTS, parts, strict=True)
            return {"bursts": {burst: int(part) for burst, part in bursts if part not in (*_NOTHING, "0")}}
    return {labelled.label: value}


def _ranges(parts: list[str]) -> _Figures:
    """The unit of the last distance is that of any that has none, as in "10/50 ft"."""
    _, unit = read_figure(parts[-1]) or (0, "")
    distances = [None if part in _NOTHING else f"{part} {unit}" if part[-1].isdigit() else part for part in parts]
    if len(distances) <= 2:
        return dict(zip(("range", "point_blank"), reversed(distances), strict=False))
    return {"range_edges": distances}
