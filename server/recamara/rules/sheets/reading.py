"""Reading a sheet as it was typed. Whatever is wrong with it is refused here, and not in the middle of a fight."""

from collections.abc import Container, Mapping
from itertools import pairwise
from typing import Any

from msgspec import UNSET, ValidationError, convert
from msgspec.structs import replace

from recamara.rules.combat.hit_points import LOWEST_HP
from recamara.rules.dice.formula import FormulaError
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Character, Weapon
from recamara.rules.model.state import fields_given
from recamara.rules.sheets import dossiers
from recamara.rules.text.figures import in_metres, read_figure
from recamara.rules.text.names import fold, slug, tidy, unused
from recamara_protocol.base import Metres
from recamara_protocol.errors import invalid
from recamara_protocol.sheets import Sheet, WeaponSheet


def read(sheet: Sheet, kept: Character, book: Book) -> Character:
    """`kept` under a new sheet. The damage taken, the wounds and each weapon's count stay (A15)."""
    attributes = _traits(sheet.attributes, "attributes", book, book.attributes)
    skills = _traits(sheet.skills, "skills", book, book.skills)
    if "open_attributes" not in book.features:
        for name in attributes:
            if name not in book.attributes:
                listed = ", ".join(book.attributes)
                raise invalid("attributes", "unknown_name", f"{name!r} is not one of {listed}", name)
        for name in skills:
            if book.trait_names.key(name) in book.attributes:
                raise invalid("skills", "duplicate", f"{name!r} is an attribute", name)
    hp = sheet.max_hp - kept.damage_taken if sheet.hp is None else min(sheet.hp, sheet.max_hp)
    tidied = {
        "name": _name(sheet.name, "name"),
        "alias": kept.alias if sheet.alias is UNSET else tidy(sheet.alias or "") or None,
        "hp": max(LOWEST_HP, hp),
        "owners": list(dict.fromkeys(sheet.owners)),
        "attributes": attributes,
        "skills": skills,
        "talents": list({book.talent_names.key(each): _name(each, "talents") for each in sheet.talents}.values()),
        "weapons": _weapons(sheet.weapons, kept, book),
        "defence_trait": _optional_trait(sheet.defence_trait, book),
        "dossier": dossiers.read(sheet.dossier, kept.dossier, "dossier"),
        "belongings": dossiers.read(sheet.belongings, kept.belongings, "belongings"),
    }
    # Any other field is stored as it was typed, and one that is unset stays as it was.
    return replace(kept, **fields_given(sheet) | tidied)


def blank(sheet: Sheet) -> Character:
    """What a new character's sheet is read over."""
    return Character(sheet.id, sheet.name, sheet.max_hp, sheet.max_hp)


def sheet_of(character: Character) -> Sheet:
    """The sheet that reads as this same character."""
    fields = {name: getattr(character, name) for name in Sheet.__struct_fields__}
    weapons = [
        WeaponSheet(**{name: getattr(weapon, name) for name in WeaponSheet.__struct_fields__})
        for weapon in character.weapons
    ]
    return replace(Sheet(**fields), hp=None, weapons=weapons)


def stored_trait(typed: str, book: Book, listed: Container[str]) -> str:
    """A listed trait is stored by its id, and any other as typed."""
    key = book.trait_names.key(typed)
    return key if key in listed else tidy(typed)


def _optional_trait(typed: str | None, book: Book) -> str | None:
    return stored_trait(typed, book, book.skills | book.attributes) or None if typed else None


def _name(typed: str, field: str) -> str:
    if not tidy(typed):
        raise invalid(field, "blank", "it needs a name")
    return tidy(typed)


def _traits(typed: Mapping[str, int], field: str, book: Book, listed: Container[str]) -> dict[str, int]:
    spelled: dict[str, str] = {}
    for name, number in typed.items():
        if not fold(name):
            raise invalid(field, "blank", "each needs a name")
        first = spelled.setdefault(book.trait_names.key(name), name)
        if typed[first] != number:
            raise invalid(field, "duplicate", f"{first!r} and {name!r} are the same, with two values", name)
    return {stored_trait(name, book, listed): typed[name] for name in spelled.values()}


def _weapons(sheets: list[WeaponSheet], kept: Character, book: Book) -> list[Weapon]:
    carried = {weapon.id: weapon for weapon in kept.weapons}
    taken = {sheet.id for sheet in sheets if sheet.id}
    weapons: dict[str, Weapon] = {}
    for index, sheet in enumerate(sheets):
        field = f"weapons[{index}]"
        weapon_id = sheet.id or unused(slug(sheet.name) or "weapon", taken)
        taken.add(weapon_id)
        if weapon_id in weapons:
            raise invalid(f"{field}.id", "duplicate", f"two weapons are {weapon_id!r}", weapon_id)
        near, far = distance(sheet.point_blank, f"{field}.point_blank"), distance(sheet.range, f"{field}.range")
        require_in_order(near, far, f"{field}.point_blank")
        weapon = Weapon(
            weapon_id,
            _name(sheet.name, f"{field}.name"),
            damage(sheet.damage, f"{field}.damage", book),
            _optional_trait(sheet.trait, book),
            sheet.capacity or None,
            near,
            far,
            sheet.bursts,
        )
        if same := carried.get(weapon_id):
            unset = {name: getattr(same, name) for name in sheet.__struct_fields__ if getattr(sheet, name) is UNSET}
            weapon = replace(weapon, ammo=same.ammo, dropped=same.dropped, **unset)
        weapons[weapon_id] = replace(weapon, **_optional_figures(sheet, field, book))
    return list(weapons.values())


def _optional_figures(sheet: WeaponSheet, field: str, book: Book) -> dict[str, Any]:
    """Those that were given, of the figures that a sheet may leave out."""
    figures = {name: value for name, value in fields_given(sheet).items() if name in ("rate_of_fire", "deals")}
    if sheet.range_edges is not UNSET:
        figures["range_edges"] = range_edges(sheet.range_edges, f"{field}.range_edges", book)
    return figures


def require_in_order(point_blank: float | None, basic_range: float | None, field: str) -> None:
    if point_blank and basic_range and point_blank > basic_range:
        raise invalid(field, "conflict", "point blank is beyond the basic range")


def range_edges(typed: list[float | str], field: str, book: Book) -> list[float]:
    """One for each of the game's ranges, or none at all (S9)."""
    edges = [edge for each in typed if (edge := distance(each, field))]
    if edges and not book.range_presets:
        raise invalid(field, "not_in_this_game", f"{book.title} has no such rule")
    if edges and (len(edges) != len(book.range_presets) or any(near >= far for near, far in pairwise(edges))):
        raise invalid(field, "conflict", f"give {len(book.range_presets)} distances, each beyond the one before")
    return edges


def distance(typed: float | str | None, field: str) -> float | None:
    """In metres. Zero is no distance."""
    if not isinstance(typed, str):
        return typed or None
    if not tidy(typed):
        return None
    figure = read_figure(tidy(typed))
    metres = in_metres(*figure) if figure else None
    if figure and metres is None:
        raise invalid(field, "bad_unit", f"{typed!r} is not in metres, feet or yards", typed)
    try:
        return convert(metres, Metres) or None
    except ValidationError:
        raise invalid(field, "bad_number", f"{typed!r} is not a distance, such as 15 or 7,5 m", typed) from None


def damage(typed: str, field: str, book: Book) -> str:
    text = tidy(typed)
    try:
        book.formula(text)
    except FormulaError as error:
        raise invalid(field, "bad_formula", f"{typed!r} is not a damage formula: {error}", typed) from None
    return text
