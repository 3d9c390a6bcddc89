"""Actors of the `hardboiled` game system for Foundry. The misspelt keys are that system's own."""

from typing import Any

from recamara.formats.actors.builder import Figure, SheetBuilder
from recamara.formats.actors.systems import ActorSystem
from recamara.formats.figures.values import at, fields, is_blank, is_on, number, short, system_of
from recamara.formats.figures.weapons import WeaponFigure
from recamara.rules.text.names import slug
from recamara_protocol.base import Burst

CHARACTERISTICS = {
    "vigour": "vigor",
    "dextery": "dexterity",
    "insight": "insight",
    "charisma": "charisma",
    "luck": "luck",
}
FIRE_RATES: dict[Burst, str] = {"short": "short", "medium": "medium", "full": "complete"}
DETAILS = {
    "profession": "profession",
    "nationality": "nationality",
    "homeTown": "home_town",
    "age": "age",
    "level": "level",
    "experience": "experience",
}
LOOKS = ["genre", "height", "weight"]
STATES = ["unconscious", "dead"]
AUTOMATIC_MAX_HP = 10


def recognises(system: dict[str, Any]) -> bool:
    return bool({"vigour", "dextery"} & fields(system.get("characteristics")).keys())


def read(builder: SheetBuilder, system: dict[str, Any], items: list[Any]) -> None:
    read_hit_points(builder, system)
    builder.set_movement(Figure("movement", at(system, "attributes", "movement", "value")))
    builder.set_notes(Figure("notes", system.get("notes")))
    for key, attribute in CHARACTERISTICS.items():
        builder.add_attribute(Figure(attribute, at(system, "characteristics", key, "value")))
    for key, part in DETAILS.items():
        builder.set_part(part, Figure(part, system.get(key)))
    looks = [short(system.get(key)) for key in LOOKS]
    builder.set_part("description", Figure("description", " · ".join(each for each in looks if each not in ("", "0"))))
    for item in items:
        read_item(builder, item)

    for state in STATES:
        if is_on(at(system, "flags", state)):
            builder.leave_out(state, "no_place")
    # Punch follows from Vigor here, so only a figure that says otherwise is lost.
    punch = at(system, "attributes", "punch", "value")
    if number(punch) not in (None, 0, -(-builder.attributes.get("vigor", 0) // 10)):
        builder.leave_out("punch", "no_place", punch)


def read_hit_points(builder: SheetBuilder, system: dict[str, Any]) -> None:
    """The system's sheet shows a typed maximum and never clears `auto`, so `auto` counts only if none was typed."""
    current = at(system, "attributes", "hp", "value")
    maximum = at(system, "attributes", "maxhp", "value")
    if is_on(at(system, "attributes", "maxhp", "auto")) and (is_blank(maximum) or number(maximum) == 0):
        builder.leave_out("maxhp", "missing")
        builder.lacking.add("max_hp")
        maximum = AUTOMATIC_MAX_HP
        # On a sheet that nobody has filled in, 0 is not a wound.
        if number(current) == 0:
            current = maximum
    builder.set_hit_points(Figure("hp", current), Figure("maxhp", maximum))


def read_item(builder: SheetBuilder, item: object) -> None:
    name, system = short(at(item, "name")), system_of(item)
    match slug(short(at(item, "type"))):
        case "skill":
            builder.add_skill(Figure(name, system.get("value")))
        case "talent":
            builder.add_talent(name)
        case "weapon":
            read_weapon(builder, name, at(item, "_id"), system)
        case "profession":
            builder.set_part("profession", Figure("profession", name))
        case "equipment" | "venom" | "explosive":
            builder.add_belonging(name)
        case _:
            builder.leave_out(name, "no_place")


def read_weapon(builder: SheetBuilder, name: str, item_id: object, system: dict[str, Any]) -> None:
    """A weapon keeps the figures of a mode that it was switched out of, which its sheet no longer shows."""

    def figure(meaning: str, *path: str) -> WeaponFigure:
        return WeaponFigure(meaning, at(system, *path), f"{name}: {'.'.join(path)}")

    figures = [figure("damage", "damage")]
    if is_on(at(system, "flags", "range")) or not is_on(at(system, "flags", "melee")):
        figures += [figure("point_blank", "range", "short"), figure("range", "range", "basic")]
        figures.append(figure("capacity", "ammunition", "max"))
        if is_on(at(system, "flags", "automatic")):
            figures += [figure(burst, "fireRate", key) for burst, key in FIRE_RATES.items()]
    builder.add_weapon(name, item_id, figures)


SYSTEM = ActorSystem("hardboiled", recognises, read)
