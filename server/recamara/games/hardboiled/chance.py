"""Leaving the choices to the dice. They go through the same steps as a player's, so what comes out is as legal."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from recamara.games.hardboiled import creation_steps, offers
from recamara.games.hardboiled.choices import by_trait, talent_ids
from recamara.games.hardboiled.professions import open_to
from recamara.rules.dice import Dice
from recamara.rules.model.creation import Creation

T = TypeVar("T")

POINTS_AT_A_TIME = 5
_NAMES = msgspec.toml.decode(files(__package__).joinpath("names.toml").read_bytes(), type=dict[str, list[str]])


def complete(
    creation: Creation,
    dice: Dice,
    skills: Mapping[str, int] | None = None,
    points: Mapping[str, Mapping[str, int]] | None = None,
    talents: Iterable[str] | None = None,
) -> Creation:
    """Every step that is left, and a name. The dice add to the choices that are given for a step."""
    if creation.step == "profession":
        creation = creation_steps.choose_profession(creation, _one(dice, open_to(creation.attributes)), dice)
    if creation.step == "skills" or skills is not None:
        creation = creation_steps.place_skills(creation, _placing(creation, by_trait(skills or {}, "skills"), dice))
    if creation.step == "points" or points is not None:
        creation = creation_steps.spend_points(
            creation, _spending(creation_steps.spend_points(creation, points or {}), dice)
        )
    creation = creation_steps.pick_talents(creation, _talents(creation, talent_ids(talents or []), dice), dice)
    name = creation.sheet.name or " ".join(_one(dice, names) for names in _NAMES.values())
    return replace(creation, sheet=replace(creation.sheet, name=name))


def _placing(creation: Creation, chosen: dict[str, int], dice: Dice) -> dict[str, int]:
    placed = dict(chosen)
    for group in offers.profession_of(creation).groups:
        taken = [chosen[skill] for skill in group.skills + group.elective if skill in chosen]
        values = Counter(offers.values_for(creation, group.id)) - Counter(taken)
        skills = [skill for skill in group.skills if skill not in chosen]
        electives = [skill for skill in group.elective if skill not in chosen]
        skills += _several(dice, electives, group.size - len(taken) - len(skills))
        placed |= zip(_several(dice, skills, len(skills)), values.elements(), strict=False)
    return placed


def _spending(creation: Creation, dice: Dice) -> dict[str, Counter[str]]:
    """On the skills that it has while any has room. The narrower pool goes first, so that it still finds some."""
    skills, spent = Counter(creation.sheet.skills or {}), {}
    for pool in sorted(offers.pools(creation), key=lambda pool: len(pool.skills)):
        shares = spent[pool.id] = Counter(creation.spent.get(pool.id, {}))
        while left := pool.points - shares.total():
            with_room = [skill for skill in pool.skills if skills[skill] < pool.ceiling]
            if not with_room:
                break
            skill = _one(dice, [skill for skill in with_room if skills[skill]] or with_room)
            points = min(POINTS_AT_A_TIME, left, pool.ceiling - skills[skill])
            shares[skill] += points
            skills[skill] += points
    return spent


def _talents(creation: Creation, chosen: list[str], dice: Dice) -> list[str]:
    offer = offers.talents(creation)
    picked = [talent for talent in chosen if talent not in offer.given]
    while len(picked) < offer.picks:
        counts = [(limit, sum(talent in picked for talent in limit.talents)) for limit in offer.limits]
        closed = {*picked, *(talent for limit, count in counts if count >= limit.most for talent in limit.talents)}
        owed = next((limit.talents for limit, count in counts if count < limit.least), offer.options)
        picked.append(_one(dice, [talent for talent in owed if talent not in closed]))
    return picked


def _one(dice: Dice, options: Sequence[T]) -> T:
    return _several(dice, options, 1)[0]


def _several(dice: Dice, options: Sequence[T], count: int) -> list[T]:
    left = list(options)
    return [left.pop(dice.throw("choice", len(left))[0] - 1) for _ in range(count)]
