"""A character in the making, and what the game offers at each step of it, for a page to draw."""

from typing import Literal

from recamara_protocol.base import Output
from recamara_protocol.sheets import SheetChanges

CreationMethod = Literal["steps", "random", "typed"]
CreationStep = Literal["profession", "skills", "points", "talents", "details", "submitted"]


class CreationRoll(Output, frozen=True):
    """Dice thrown for an attribute, `max_hp`, a sum of money, or one value of a `SkillGroup`, as `of` says.

    `then` is what the game did to their total to get `value`, such as `+15`, `÷2` or `×500`.
    """

    of: str
    sides: int
    faces: list[int]
    value: int
    then: str = ""


class SkillGroup(Output, frozen=True):
    """Each of `skills` takes one of the values rolled for the group. Those left over go to any of the `elective`."""

    id: str
    skills: list[str]
    size: int
    elective: list[str] = []


class ProfessionView(Output, frozen=True):
    """`talents` is how many it gives. `salary` is a sum, or the dice for it."""

    id: str
    groups: list[SkillGroup]
    talents: int
    salary: str


class PointPool(Output, frozen=True):
    """Extra points, named after the attribute that gives them. They take no skill above `ceiling`."""

    id: str
    points: int
    skills: list[str]
    ceiling: int


class TalentLimit(Output, frozen=True):
    """How few and how many of these may be picked."""

    talents: list[str]
    least: int
    most: int


class TalentOffer(Output, frozen=True):
    """Besides those `given`, exactly `picks` of the `options`."""

    picks: int
    options: list[str]
    given: list[str] = []
    limits: list[TalentLimit] = []


class CreationOffer(Output, frozen=True):
    """What there is to choose from, in the steps reached so far. `professions` go once one is chosen."""

    professions: list[ProfessionView] = []
    groups: list[SkillGroup] = []
    pools: list[PointPool] = []
    talents: TalentOffer | None = None


class CreationView(Output, frozen=True):
    """It is kept under its player's user, and only they and the GM get it.

    `step` is the next thing to do, and `sheet` what the steps so far come to. `placed`, `spent` and `picked` are the
    answers given. `abandoned` has the attributes that each fresh start threw away. `note` is the GM's, on sending it
    back. `edit` has the fields of a sheet that a player may give.
    """

    id: str
    method: CreationMethod
    step: CreationStep
    sheet: SheetChanges
    fresh_starts_left: int
    edit: list[str]
    offer: CreationOffer | None = None
    rolls: list[CreationRoll] = []
    placed: dict[str, int] = {}
    spent: dict[str, dict[str, int]] = {}
    picked: list[str] = []
    abandoned: list[dict[str, int]] = []
    note: str | None = None


class RewardsView(Output, frozen=True):
    """What the GM has granted and the player has yet to spend. `options` are the talents that may be learnt."""

    skill_points: int = 0
    attribute_points: int = 0
    talents: int = 0
    options: list[str] = []
