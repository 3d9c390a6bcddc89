"""A sheet being filled in from an actor: it takes what fits the protocol's limits, and notes down the rest."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from recamara.rules.dice.formula import FormulaError
from recamara.rules.engine.book import Book
from recamara.rules.importing.person import NUMBERS, Person
from recamara.rules.importing.values import is_blank, metres, number, plain_text, text
from recamara.rules.names import fold, slug, unused
from recamara_protocol.base import Burst, Count, HitPoints, Metres, Name, Names, Points, Text
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import LeftOut
from recamara_protocol.sheets import MaxHp, Rounds, Sheet, Traits, Weapons, WeaponSheet

Reason = Literal["no_place", "not_a_number", "bad_formula", "duplicate", "missing"]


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


class Figure(NamedTuple):
    """A value as it was found, and what the actor calls it."""

    label: str = ""
    value: object = None


ABSENT = Figure()
MAX_LEFT_OUT = 1_000


def max_length(limited: Any) -> int:
    limits: Meta = limited.__metadata__[0]
    return limits.max_length or 0


def short(value: object) -> str:
    limit = max_length(Name)
    return text(value, 5 * limit)[:limit].rstrip()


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

    def add_weapon(
        self,
        name: str,
        damage: object,
        *,
        item_id: object = None,
        trait: object = None,
        capacity: Figure = ABSENT,
        point_blank: Figure = ABSENT,
        range: Figure = ABSENT,
        bursts: Mapping[Burst, Figure] = {},
    ) -> None:
        if len(self._weapon_ids) == max_length(Weapons):
            self.leave_out(name, "no_place")
            return
        # An export need not keep an item's `_id`. A twin that is left out holds its number, so the next keeps its own.
        weapon_id = unused(slug(name) or "weapon", self._weapon_ids)
        self._weapon_ids.add(weapon_id)
        if not fold(name) or is_blank(damage):
            self.leave_out(name, "missing")
            self._unread |= {fold(name), short(item_id)}
        elif not self._is_formula(text(damage)):
            self.leave_out(name, "bad_formula", damage)
            self._unread |= {fold(name), short(item_id)}
        else:
            rounds = {burst: self._optional(figure, Rounds) for burst, figure in bursts.items()}
            near, far = self._distance(point_blank), self._distance(range)
            if near and far and near > far:
                self.leave_out(point_blank.label, "no_place", point_blank.value)
                near = None
            weapon = WeaponSheet(
                id=weapon_id,
                name=name,
                damage=text(damage),
                trait=short(trait) if fold(short(trait)) else None,
                capacity=self._optional(capacity, Count),
                point_blank=near,
                range=far,
                bursts={burst: count for burst, count in rounds.items() if count},
            )
            self.weapons.append(weapon)
            if short(item_id):
                self._items[weapon_id] = short(item_id)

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

    def _distance(self, figure: Figure) -> Any:
        return self._optional(Figure(figure.label, metres(figure.value)), Metres)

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

    def _is_formula(self, damage: str) -> bool:
        try:
            self.book.formula(damage)
        except FormulaError:
            return False
        return True
