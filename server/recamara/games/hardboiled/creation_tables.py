"""The tables of creation (H22 to H25). Each row holds up to its first number."""

from typing import TypeVar

from recamara.rules.dice import Dice
from recamara_protocol.creation import CreationRoll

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
