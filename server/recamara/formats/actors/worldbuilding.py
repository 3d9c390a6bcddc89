"""Actors of Simple Worldbuilding, where every attribute is the GM's invention and only its name says what it is."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from recamara.formats.actors.builder import FIGURED, WORDED, Figure, SheetBuilder
from recamara.formats.figures.labels import FIGURES
from recamara.formats.figures.values import at, fields, is_blank, is_on, number, short, system_of, text
from recamara.formats.figures.weapons import WeaponFigure, weapon_figure
from recamara.rules.text.names import fold, slug

ATTRIBUTE_GROUPS = {"attributes", "atributos", "characteristics", "caracteristicas", "stats"}
TALENT_GROUPS = {"talents", "talentos", "dotes"}
NEW_ACTORS_HEALTH = 10
DICE = re.compile(r"[0-9]d[0-9]", re.IGNORECASE)


class Attribute(NamedTuple):
    """`names` are the slugs of its key and label, and `group` those of its group's."""

    key: str
    label: str
    names: set[str]
    group: set[str]
    dtype: str
    node: dict[str, Any]

    @property
    def value(self) -> object:
        return self.node.get("value")


def read_worldbuilding(builder: SheetBuilder, system: dict[str, Any], items: list[Any]) -> None:
    builder.set_hit_points(
        Figure("health", at(system, "health", "value")), Figure("health.max", at(system, "health", "max"))
    )
    builder.set_notes(Figure("biography", system.get("biography")))
    for attribute in attributes_of(system):
        read_attribute(builder, attribute)
    if number(at(system, "power", "value")) or number(at(system, "power", "max")):
        builder.add_counter(Figure("Power", at(system, "power", "value")))
    for item in items:
        read_item(builder, short(at(item, "name")), at(item, "_id"), system_of(item))
    if builder.max_hp == NEW_ACTORS_HEALTH and not (builder.attributes or builder.skills):
        builder.lacking.add("max_hp")


def attributes_of(system: dict[str, Any]) -> Iterator[Attribute]:
    """A node is a group if it has no `dtype` and holds other nodes."""
    for key, node in fields(system.get("attributes")).items():
        members = fields(node)
        if isinstance(members.get("dtype"), str) or not all(isinstance(each, dict) for each in members.values()):
            yield attribute(key, members, set())
        elif not isinstance(node, dict):
            yield attribute(key, {"value": node}, set())
        else:
            group = {slug(short(key)), slug(short(at(system, "groups", key, "label")))}
            yield from (attribute(name, member, group) for name, member in members.items())


def attribute(key: str, node: dict[str, Any], group: set[str]) -> Attribute:
    label = short(node.get("label")) or short(key)
    names = {slug(short(key)), slug(label)}
    return Attribute(short(key), label, names, group, fold(short(node.get("dtype"))), node)


def read_attribute(builder: SheetBuilder, found: Attribute) -> None:
    figure = Figure(found.label, found.value)
    book = builder.book
    listed = [key for key in map(book.trait_names.key, (found.label, found.key)) if key in book.attributes]
    if found.group & TALENT_GROUPS and found.dtype == "boolean":
        if is_on(found.value):
            builder.add_talent(found.label)
    elif part := part_of(found):
        builder.set_part(part, figure)
    elif found.dtype == "resource":
        builder.add_counter(figure)
    elif found.dtype != "number" and number(found.value) is None:
        builder.leave_out(found.label, "no_place", found.value)
    elif "movement" in map(FIGURES.meaning, found.names):
        builder.set_movement(figure)
    elif listed:
        builder.add_attribute(Figure(listed[0], found.value))
    elif "open_attributes" in book.features and (not found.group or found.group & ATTRIBUTE_GROUPS):
        builder.add_attribute(figure)
    else:
        builder.add_skill(figure)


def part_of(found: Attribute) -> str | None:
    """Which part of the dossier or the belongings it is, if any."""
    if found.dtype in ("boolean", "formula"):
        return None
    parts = FIGURED | WORDED if number(found.value) is None else FIGURED
    return next((part for part, names in parts.items() if found.names & names), None)


def read_item(builder: SheetBuilder, name: str, item_id: object, system: dict[str, Any]) -> None:
    """An item is a weapon if it has a damage attribute, and otherwise one of the belongings."""
    weapon: list[WeaponFigure] = []
    others: list[Figure] = []
    for found in attributes_of(system):
        # A resource such as "12 of 32" holds the capacity as its maximum.
        value = found.node.get("max") if found.dtype == "resource" else found.value
        label, figure = f"{name}: {found.label}", weapon_figure(found.label, value, found.key)
        if figure and (figure.meaning == "damage" or not is_blank(value)):
            weapon.append(figure._replace(label=label))
        elif not is_blank(value):
            others.append(Figure(label, value))

    if not any(figure.meaning == "damage" for figure in weapon):
        if any(DICE.search(text(value)) for _, value, *_ in (*weapon, *others)):
            builder.leave_out(f"{name}: damage", "missing")
        else:
            builder.add_belonging(name, system.get("quantity"))
        return
    builder.add_weapon(name, item_id, weapon)
    for other in others:
        builder.leave_out(other.label, "no_place", other.value)
    if (number(system.get("quantity")) or 0) > 1:
        builder.leave_out(f"{name}: quantity", "no_place", system["quantity"])
