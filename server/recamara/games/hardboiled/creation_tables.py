"""The tables of creation (H22 to H25), where a row holds up to its first number, and the professions."""

from collections.abc import Collection, Mapping
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from recamara.games.hardboiled.book import BOOK
from recamara.rules.dice import Dice
from recamara_protocol.creation import CreationRoll, SkillGroup, TalentLimit, TalentOffer
from recamara_protocol.errors import invalid

T = TypeVar("T")

ATTRIBUTE_BONUS = {25: 25, 50: 15, 70: 10, 80: 5, 100: 0}
HIT_POINTS = {
    10: (1, 0),
    20: (1, 10),
    30: (1, 20),
    40: (1, 30),
    50: (1, 40),
    60: (1, 50),
    70: (2, 50),
    80: (3, 50),
    100: (5, 50),
}
"""By Vigor: how many d10, and what is added."""
SKILL_BONUS = {
    "primary": {25: 45, 50: 30, 70: 15, 100: 0},
    "secondary": {25: 20, 50: 10, 70: 0, 90: -10, 100: -20},
}
EXTRA_POINTS = {
    "insight": {20: 10, 40: 20, 60: 30, 80: 40, 90: 45, 100: 50},
    "charisma": {20: 5, 40: 10, 60: 15, 80: 20, 90: 25, 100: 30},
}
CHARISMA_SKILLS = ["leadership", "bargaining", "persuasion", "presence"]
HIGHEST_SKILL = 100


def row(table: dict[int, T], number: int) -> T:
    return next(value for up_to, value in table.items() if number <= up_to)


def roll_attribute(dice: Dice, attribute: str) -> CreationRoll:
    if attribute == "luck":
        faces = dice.throw(attribute, 100)
        return CreationRoll(attribute, 100, faces, faces[0] // 2, "÷2")
    return _percentile(dice, attribute, ATTRIBUTE_BONUS)


def roll_skill(dice: Dice, group: str) -> CreationRoll:
    return _percentile(dice, group, SKILL_BONUS[group])


def roll_hit_points(dice: Dice, vigor: int) -> CreationRoll:
    count, bonus = row(HIT_POINTS, vigor)
    return _plus("max_hp", 10, dice.throw("max_hp", 10, count), bonus)


def _percentile(dice: Dice, of: str, bonuses: dict[int, int]) -> CreationRoll:
    faces = dice.throw(of, 100)
    return _plus(of, 100, faces, row(bonuses, faces[0]))


def _plus(of: str, sides: int, faces: list[int], bonus: int) -> CreationRoll:
    return CreationRoll(of, sides, faces, sum(faces) + bonus, f"{bonus:+}".replace("-", "−") if bonus else "")


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class RolledSum(_Section, frozen=True):
    d10: int
    times: int

    def __str__(self) -> str:
        return f"{self.d10}d10×{self.times}"


class Profession(_Section, frozen=True):
    primary: list[str]
    talents: int
    money: dict[str, int | RolledSum]
    needs: dict[str, int] = {}
    secondary: list[str] = []
    electives: int = 0
    elective: list[str] = []
    among: list[str] = []
    always: list[str] = []
    one_of: list[str] = []
    """At least one of the picks is among these."""
    one_with: dict[str, list[str]] = {}
    """Each of these skills, if it is taken, opens a list from which one talent may be picked."""
    related: bool = False
    """Any talent that goes with one of the character's skills may be picked."""

    @property
    def groups(self) -> list[SkillGroup]:
        return [
            SkillGroup("primary", self.primary, len(self.primary)),
            SkillGroup("secondary", self.secondary, len(self.secondary) + self.electives, self.elective),
        ]

    def lacking(self, attributes: Mapping[str, int]) -> list[str]:
        """The attributes that are too low for it."""
        return [attribute for attribute, least in self.needs.items() if attributes[attribute] < least]

    def talent_offer(self, own_skills: Collection[str], all_skills: Collection[str]) -> TalentOffer:
        """`own_skills` are those that came with the profession, and not from extra points."""
        limits = [TalentLimit(talents, 0, 1) for skill, talents in self.one_with.items() if skill in own_skills]
        if self.one_of:
            limits.append(TalentLimit(self.one_of, 1, len(self.one_of)))
        related = [talent for skill in all_skills for talent in _DATA.related.get(skill, [])] if self.related else []
        listed = [*self.among, *(talent for limit in limits for talent in limit.talents), *related]
        options = [talent for talent in dict.fromkeys(listed) if talent not in self.always]
        return TalentOffer(self.talents - len(self.always), options, self.always, limits)


class _Data(_Section, frozen=True):
    professions: dict[str, Profession]
    related: dict[str, list[str]]


_DATA = msgspec.toml.decode(files(__package__).joinpath("professions.toml").read_bytes(), type=_Data)
PROFESSIONS = _DATA.professions


def open_to(attributes: Mapping[str, int]) -> list[str]:
    return [key for key, profession in PROFESSIONS.items() if not profession.lacking(attributes)]


def profession_id(typed: str) -> str:
    key = BOOK.profession_names.key(typed)
    if key not in PROFESSIONS:
        raise invalid("profession", "unknown_name", f"there is no profession {typed!r}", typed)
    return key
