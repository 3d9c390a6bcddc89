"""The vocabulary and the size limits that every message shares."""

import re
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

PROTOCOL = 1

GameName = str
"""The id of one of the games that the server has."""
Language = Literal["es", "en"]
Role = Literal["gm", "player", "observer"]
Topic = Literal["rolls", "combat", "wounds", "ammo", "clues", "table", "evenings"]
Visibility = Literal["public", "gm", "blind"]
Grade = Literal["critical", "high", "normal", "low", "fumble"]
Condition = Literal["fine", "seriously_wounded", "dying", "down", "dead"]
AmmoStatus = Literal["ready", "empty", "out"]
Band = Literal["point_blank", "basic", "double", "triple", "quadruple"]
Burst = Literal["short", "medium", "full"]
Cost = Literal["simple", "complex"]
Defence = Literal["dodge", "parry", "none"]
Manoeuvre = Literal["grapple", "choke", "disarm", "subdue", "break_free", "block"]
Location = Literal["chest", "arms", "abdomen", "legs", "head"]
Severity = Literal["trivial", "light", "serious"]
Deals = Literal["blows", "wounds"]
Extra = Literal[
    "critical_damage",
    "fumbles",
    "bursts",
    "healing",
    "multiple_actions",
    "armour",
    "located_wounds",
    "attribute_checks",
]
SituationKind = Literal["cover", "posture", "vehicle"]
Peril = Literal["untreated", "no_first_aid", "wounds"]
PromptKind = Literal[
    "defence", "roll", "oppose", "group", "help", "stray", "spread", "deadline", "death", "search", "luck"
]

Id = Annotated[str, Meta(min_length=1, max_length=128)]
Ids = Annotated[list[Id], Meta(max_length=500)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Names = Annotated[list[Name], Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=10_000)]
Line = Annotated[str, Meta(max_length=1_000)]
MAX_POINTS = 1_000
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
HitPoints = Annotated[int, Meta(ge=-100_000, le=100_000)]
Metres = Annotated[float, Meta(ge=0, le=1_000_000)]
Minutes = Annotated[int, Meta(ge=1, le=366 * 24 * 60)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Faces = Annotated[list[Annotated[int, Meta(ge=0, le=100)]], Meta(min_length=1, max_length=3)]
DamageFaces = Annotated[list[Annotated[int, Meta(ge=0, le=1_000)]], Meta(min_length=1, max_length=100)]
"""One face for each die of a damage formula, in the order in which they are written."""

NAMES_A_CHARACTER = "names a character"
"""Marks a character's id, so that the server can keep it from those who may not know of that character."""
CharacterId = Annotated[Id, NAMES_A_CHARACTER]
CharacterIds = Annotated[list[CharacterId], Meta(max_length=500)]
Who = Annotated[str, NAMES_A_CHARACTER]
"""A character's id in what the server writes."""
NAMES_A_PERSON = "names a person"
"""Marks the id of a character who may be out of sight, or gone, since the table has met them."""
PersonId = Annotated[Id, NAMES_A_PERSON]
Whom = Annotated[str, NAMES_A_PERSON]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Input(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a client writes: an unknown field is a typo, and is refused."""


class Output(Struct, frozen=True, omit_defaults=True):
    """What the server writes: readers ignore unknown fields, and a field at its default is left out."""


class Limit(Output, frozen=True):
    """What a field takes: numbers from `min` to `max`, texts up to `max_length`, and up to `max_items` of them."""

    min: float | UnsetType = UNSET
    max: float | UnsetType = UNSET
    max_length: int | UnsetType = UNSET
    max_items: int | UnsetType = UNSET
