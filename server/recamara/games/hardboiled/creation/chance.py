"""Leaving the choices to the dice. They go through the same steps as a player's, so what comes out is as legal."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from recamara.games.hardboiled.creation import offers, steps
from recamara.games.hardboiled.creation.professions import open_to
from recamara.rules.dice import Dice
from recamara.rules.model.creation import Creation

T = TypeVar("T")

POINTS_AT_A_TIME = 5
_NAMES = msgspec.toml.decode(files(__package__).joinpath("names.toml").read_bytes(), type=dict[str, list[str]])


def complete(creation: Creation, dice: Dice) -> Creation:
    """Every step that is left, and a name."""
    if creation.step == "profession":
        creation = steps.choose_profession(creation, _one(dice, open_to(creation.attributes)), dice)
    if creation.step == "skills":
        creation = steps.place_skills(creation, _placing(creation, dice))
    if creation.step == "points":
        creation = steps.spend_points(creation, _spending(creation, dice))
    if creation.step == "talents":
        creation = steps.pick_talents(creation, _talents(creation, dice), dice)
    name = creation.sheet.name or " ".join(_one(dice, names) for names in _NAMES.values())
    return replace(creation, sheet=replace(creation.sheet, name=name))


def _placing(creation: Creation, dice: Dice) -> dict[str, int]:
    placed: dict[str, int] = {}
    for group in offers.profession_of(creation).groups:
        skills = group.skills + _several(dice, group.elective, group.size - len(group.skills))
        placed |= zip(_several(dice, skills, group.size), offers.values_for(creation, group.id), strict=True)
    return placed


def _spending(creation: Creation, dice: Dice) -> dict[str, Counter[str]]:
    """On the profession's own skills while any has room. The narrower pool goes first, so that it still finds some."""
    skills, spent = Counter(creation.placed), {}
    for pool in sorted(offers.pools(creation), key=lambda pool: len(pool.skills)):
        shares = spent[pool.id] = Counter[str]()
        while left := pool.points - shares.total():
            with_room = [skill for skill in pool.skills if skills[skill] < pool.ceiling]
            if not with_room:
                break
            skill = _one(dice, [skill for skill in with_room if skills[skill]] or with_room)
            points = min(POINTS_AT_A_TIME, left, pool.ceiling - skills[skill])
            shares[skill] += points
            skills[skill] += points
    return spent


def _talents(creation: Creation, dice: Dice) -> list[str]:
    offer = offers.talents(creation)
    picked = [talent for limit in offer.limits for talent in _several(dice, limit.talents, limit.least)]
    while len(picked) < offer.picks:
        full = [limit for limit in offer.limits if sum(talent in picked for talent in limit.talents) >= limit.most]
        closed = {*picked, *(talent for limit in full for talent in limit.talents)}
        picked.append(_one(dice, [talent for talent in offer.options if talent not in closed]))
    return picked


def _one(dice: Dice, options: Sequence[T]) -> T:
    return _several(dice, options, 1)[0]


def _several(dice: Dice, options: Sequence[T], count: int) -> list[T]:
    left = list(options)
    return [left.pop(dice.throw("choice", len(left))[0] - 1) for _ in range(count)]
