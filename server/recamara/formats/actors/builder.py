"""A sheet being filled in from an actor: it takes what fits the protocol's limits, and notes down the rest."""

from typing import Any, Literal, NamedTuple

import msgspec

from recamara.formats.figures.values import is_blank, max_length, number, plain_text, short, text
from recamara.formats.figures.weapons import WeaponFigure, read_weapon_figures
from recamara.rules.engine.book import Book
from recamara.rules.model.character import Rewards
from recamara.rules.text.names import fold, slug, unused
from recamara_protocol.base import Count, HitPoints, Names, Points, Text
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import LeftOut
from recamara_protocol.schema.limits import field_limits
from recamara_protocol.sheets import Belongings, Dossier, Experience, MaxHp, Money, Sheet, Traits, Weapons, WeaponSheet

WORDED = {
    "profession": {"profession", "occupation", "profesion", "oficio", "ocupacion"},
    "nationality": {"nationality", "nacionalidad"},
    "home_town": {"home-town", "hometown", "birthplace", "ciudad-natal", "lugar-de-nacimiento"},
    "description": {"description", "descripcion"},
    "virtues": {"virtue", "virtues", "virtud", "virtudes"},
    "vices": {"vice", "vices", "vicio", "vicios"},
    "contacts": {"contacts", "contactos"},
}
"""The parts that hold words, by the slugs of their usual names. With a number, such a name is a skill's."""
FIGURED = {
    "age": {"age", "edad"},
    "level": {"level", "nivel"},
    "experience": {"experience", "xp", "experiencia", "px"},
    "salary": {"salary", "sueldo", "salario"},
    "savings": {"savings", "money", "cash", "ahorros", "dinero"},
    "goods": {"property", "goods", "bienes"},
}
NUMBERS: dict[str, Any] = {"level": Count, "experience": Experience, "salary": Money, "savings": Money, "goods": Money}

Reason = Literal["no_place", "not_a_number", "bad_formula", "duplicate", "missing"]
_REASONS: dict[str | None, Reason] = {
    **dict.fromkeys(("bad_number", "bad_unit", "excel_date"), "not_a_number"),
    "duplicate": "duplicate",
}
"""By the cause for which a weapon's figure was refused."""


def _limit(part: str) -> Any:
    return field_limits()[f"{'dossier' if part in Dossier.__struct_fields__ else 'belongings'}.{part}"]


class Person:
    """Each method says whether there was room."""

    def __init__(self) -> None:
        self._parts: dict[str, Any] = {}
        self._counters: dict[str, int] = {}
        self._carried: list[str] = []

    def set(self, part: str, value: str | float) -> bool:
        if part in self._parts:
            return fold(text(value)) == fold(text(self._parts[part]))
        if isinstance(value, str) and len(value) > _limit(part).max_length:
            return False
        self._parts[part] = value
        return True

    def count(self, name: str, value: int) -> bool:
        taken = {"", *map(fold, self._counters)}
        if fold(name) in taken or len(self._counters) == _limit("counters").max_items:
            return False
        self._counters[name] = value
        return True

    def carry(self, thing: str) -> bool:
        limit = _limit("carried")
        if not fold(thing) or len(thing) > limit.max_length or len(self._carried) == limit.max_items:
            return False
        self._carried.append(thing)
        return True

    def sections(self) -> tuple[Dossier | None, Belongings | None]:
        parts = self._parts | {"counters": self._counters, "carried": self._carried}

        def section(kind: Any) -> Any:
            filled = kind(**{part: value for part, value in parts.items() if part in kind.__struct_fields__})
            return None if filled == kind() else filled

        return section(Dossier), section(Belongings)


class Imported(NamedTuple):
    """The sheet has the actor's current hit points, and a stand-in for each field in `lacking`.

    `items` has the id of each weapon's Foundry item. `unread` has the item ids and folded names of those left out.
    """

    sheet: Sheet
    left_out: list[LeftOut]
    lacking: set[str]
    items: dict[str, str]
    unread: set[str]
    actor_id: str | None
    rewards: Rewards | None = None
    """None unless a character's file says what they have left to spend."""


class Figure(NamedTuple):
    """A value as it was found, and what the actor calls it."""

    label: str = ""
    value: object = None


MAX_LEFT_OUT = 1_000


def as_kind(value: object, kind: Any) -> Any:
    """`value` as one of the protocol's kinds of number, or None if it is not a number within that kind's limits."""
    figure = number(value)
    if isinstance(figure, float) and figure.is_integer():
        figure = int(figure)
    try:
        return msgspec.convert(figure, kind)
    except msgspec.ValidationError:
        return None


class SheetBuilder:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.max_hp = 1
        self.hp: int | None = None
        self.movement: int | None = None
        self.attributes: dict[str, int] = {}
        self.skills: dict[str, int] = {}
        self.talents: list[str] = []
        self.weapons: list[WeaponSheet] = []
        self.notes = ""
        self.left_out: list[LeftOut] = []
        self.lacking = {"defence", "defence_trait"}
        self._person = Person()
        self._items: dict[str, str] = {}
        self._unread: set[str] = set()
        self._traits: set[str] = set()
        self._weapon_ids: set[str] = set()

    def leave_out(self, name: str, reason: Reason, value: object = None) -> None:
        if len(self.left_out) == MAX_LEFT_OUT:
            raise Refusal(
                "too_many", f"more than {MAX_LEFT_OUT} things in that actor do not fit a sheet", field="actor"
            )
        self.left_out.append(LeftOut(short(name) or "?", reason, short(value) or None))

    def set_hit_points(self, current: Figure, maximum: Figure) -> None:
        max_hp = as_kind(maximum.value, MaxHp)
        if max_hp is None:
            typed = short(maximum.value)
            problem = f"its maximum hit points ({maximum.label}) must be a whole number from 1, not {typed or 'blank'}"
            raise invalid("actor", "bad_number", problem, typed)
        self.max_hp = max_hp
        self.hp = self._required(current, HitPoints)
        if self.hp is not None and self.hp > max_hp:
            self.leave_out(current.label, "no_place", current.value)
            self.hp = max_hp

    def set_movement(self, movement: Figure) -> None:
        self.movement = self._optional(movement, Count)

    def set_notes(self, notes: Figure) -> None:
        whole = plain_text(notes.value)
        self.notes = whole[: max_length(Text)]
        if rest := whole[max_length(Text) :]:
            self.leave_out(notes.label, "no_place", f"…{rest}")

    def set_part(self, part: str, figure: Figure) -> None:
        """One part of the dossier, or a sum of money."""
        value = self._optional(figure, NUMBERS[part]) if part in NUMBERS else text(figure.value)
        if value and not self._person.set(part, value):
            self.leave_out(figure.label, "no_place", figure.value)

    def add_counter(self, counter: Figure) -> None:
        value = as_kind(counter.value, Points)
        if value is None or not self._person.count(counter.label, value):
            self.leave_out(counter.label, "no_place", counter.value)

    def add_belonging(self, name: str, quantity: object = None) -> None:
        several = (number(quantity) or 0) > 1
        if not self._person.carry(f"{name} ×{short(quantity)}" if name and several else name):
            self.leave_out(name, "no_place")

    def add_attribute(self, attribute: Figure) -> None:
        self._add_trait(self.attributes, attribute, self._required(attribute, Points))

    def add_skill(self, skill: Figure) -> None:
        """A skill that is blank or 0 is untrained, which a sheet says by not listing it."""
        if (
            "open_attributes" not in self.book.features
            and self.book.trait_names.key(skill.label) in self.book.attributes
        ):
            self.leave_out(skill.label, "duplicate", skill.value)
        else:
            self._add_trait(self.skills, skill, self._optional(skill, Points))

    def add_talent(self, name: str) -> None:
        if not fold(name):
            self.leave_out(name, "missing")
        elif len(self.talents) == max_length(Names):
            self.leave_out(name, "no_place")
        elif self.book.talent_names.find(name, self.talents):
            self.leave_out(name, "duplicate")
        else:
            self.talents.append(name)

    def add_weapon(self, name: str, item_id: object, figures: list[WeaponFigure]) -> None:
        if len(self._weapon_ids) == max_length(Weapons):
            self.leave_out(name, "no_place")
            return
        # Ids come from names, numbered if they repeat. One that is left out still takes a number, so no other shifts.
        weapon_id = unused(slug(name) or "weapon", self._weapon_ids)
        self._weapon_ids.add(weapon_id)
        fields, unread, spare = read_weapon_figures(self.book, figures)
        if not fold(name) or "damage" not in fields:
            formula = next((figure.value for figure, _ in unread if figure.meaning == "damage"), None)
            self.leave_out(name, "bad_formula" if formula else "missing", formula)
            self._unread |= {fold(name), short(item_id)}
            return
        self.weapons.append(WeaponSheet(name, id=weapon_id, **fields))
        if short(item_id):
            self._items[weapon_id] = short(item_id)
        for figure, refusal in unread:
            self.leave_out(figure.label, _REASONS.get(refusal.cause, "no_place"), figure.value)
        for figure in spare:
            self.leave_out(figure.label, "no_place", figure.value)

    def finish(self, character_id: str, name: str, actor_id: str | None) -> Imported:
        dossier, belongings = self._person.sections()
        sheet = Sheet(
            id=character_id,
            name=name,
            max_hp=self.max_hp,
            hp=self.hp,
            attributes=self.attributes,
            skills=self.skills,
            talents=self.talents,
            movement=self.movement,
            weapons=self.weapons,
            notes=self.notes,
            dossier=dossier,
            belongings=belongings,
        )
        return Imported(sheet, self.left_out, self.lacking, self._items, self._unread - {""}, actor_id)

    def _required(self, figure: Figure, kind: Any) -> Any:
        value = as_kind(figure.value, kind)
        if value is None:
            self.leave_out(figure.label, "missing" if is_blank(figure.value) else "not_a_number", figure.value)
        return value

    def _optional(self, figure: Figure, kind: Any) -> Any:
        """Foundry's forms hold 0 where nothing was typed."""
        if is_blank(figure.value) or number(figure.value) == 0:
            return None
        return self._required(figure, kind)

    def _add_trait(self, traits: dict[str, int], figure: Figure, value: int | None) -> None:
        if value is None:
            return
        key = self.book.trait_names.key(figure.label)
        if not key or len(traits) == max_length(Traits):
            self.leave_out(figure.label, "no_place", value)
        elif key in self._traits:
            self.leave_out(figure.label, "duplicate", value)
        else:
            self._traits.add(key)
            traits[figure.label] = value
