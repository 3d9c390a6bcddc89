"""The commands of creation (H22 to H25). Choices left to the dice go through the same steps as a player's."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from recamara.games.hardboiled import creation_steps, improvement
from recamara.games.hardboiled.creation_steps import by_trait, talent_ids
from recamara.games.hardboiled.creation_tables import PROFESSIONS, open_to, profession_id
from recamara.rules.dice import Dice
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Creation
from recamara.rules.model.state import fields_given
from recamara.rules.sheets import approval
from recamara.rules.sheets.saving import save
from recamara.rules.text.names import tidy
from recamara_protocol import commands as c
from recamara_protocol.creation import CreationStep
from recamara_protocol.errors import invalid
from recamara_protocol.sheets import Sheet

T = TypeVar("T")

POINTS_AT_A_TIME = 5
_NAMES = msgspec.toml.decode(files(__package__).joinpath("names.toml").read_bytes(), type=dict[str, list[str]])


def start(resolution: Resolution, command: c.StartCreation) -> None:
    if command.method == "typed":
        return approval.start_typed(resolution, command)
    creation = creation_steps.roll_attributes(command.user, command.method, resolution.dice)
    if command.method == "random":
        creation = _left_to_chance(creation, resolution.dice)
    return approval.begin(resolution, creation)


def choose_profession(resolution: Resolution, command: c.ChooseProfession) -> None:
    before = _rolled(resolution, command.user, "profession")
    after = creation_steps.choose_profession(before, profession_id(command.profession), resolution.dice)
    approval.record(resolution, after, "profession")


def place_skills(resolution: Resolution, command: c.PlaceSkills) -> None:
    before = _rolled(resolution, command.user, "skills", "points", "talents", "details")
    approval.record(resolution, creation_steps.place_skills(before, command.skills), "skills")


def spend_points(resolution: Resolution, command: c.SpendPoints) -> None:
    before = _rolled(resolution, command.user, "points", "talents", "details")
    approval.record(resolution, creation_steps.spend_points(before, command.points), "points")


def pick_talents(resolution: Resolution, command: c.PickTalents) -> None:
    before = _rolled(resolution, command.user, "talents", "details")
    approval.record(resolution, creation_steps.pick_talents(before, command.talents, resolution.dice), "talents")


def complete(resolution: Resolution, command: c.CompleteCreation) -> None:
    creation = _rolled(resolution, command.user, "profession", "skills", "points", "talents")
    # A choice ahead of its dice could be sent again and again, until they happened to allow it.
    if command.skills is not None:
        _rolled(resolution, command.user, "skills", "points", "talents")
    if command.points is not None:
        _rolled(resolution, command.user, "points", "talents")
    if command.talents is not None:
        _rolled(resolution, command.user, "talents")
    if command.profession is not None:
        _rolled(resolution, command.user, "profession")
        creation = creation_steps.choose_profession(creation, profession_id(command.profession), resolution.dice)
    whole = _left_to_chance(creation, resolution.dice, command.skills, command.points, command.talents)
    approval.record(resolution, whole, "completed")


def generate(resolution: Resolution, command: c.GenerateCharacter) -> None:
    if resolution.find(command.character):
        raise invalid("character", "duplicate", "a character already has that id", command.character)
    dice = resolution.dice
    creation = creation_steps.roll_attributes(command.character, "random", dice)
    if typed := tidy(command.profession or ""):
        key = profession_id(typed)
        while PROFESSIONS[key].lacking(creation.attributes):
            creation = creation_steps.roll_attributes(command.character, "random", dice)
        creation = creation_steps.choose_profession(creation, key, dice)
    sheet = Sheet(command.character, hidden=True, **fields_given(_left_to_chance(creation, dice).sheet))
    save(resolution, replace(sheet, name=tidy(command.name or "") or sheet.name))


def _rolled(resolution: Resolution, user: str, *at: CreationStep) -> Creation:
    creation = approval.at_step(resolution, user, *at)
    if creation.method == "typed":
        raise approval.out_of_step()
    return creation


CREATION_COMMANDS: dict[type, Callable[[Resolution, Any], None]] = {
    c.StartCreation: start,
    c.ChooseProfession: choose_profession,
    c.PlaceSkills: place_skills,
    c.SpendPoints: spend_points,
    c.PickTalents: pick_talents,
    c.CompleteCreation: complete,
    c.GenerateCharacter: generate,
    c.GrantImprovement: improvement.grant,
    c.Improve: improvement.improve,
}


def _left_to_chance(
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
    for group in creation_steps.profession_of(creation).groups:
        taken = [chosen[skill] for skill in group.skills + group.elective if skill in chosen]
        values = Counter(creation_steps.values_for(creation, group.id)) - Counter(taken)
        skills = [skill for skill in group.skills if skill not in chosen]
        electives = [skill for skill in group.elective if skill not in chosen]
        skills += _several(dice, electives, group.size - len(taken) - len(skills))
        placed |= zip(_several(dice, skills, len(skills)), values.elements(), strict=False)
    return placed


def _spending(creation: Creation, dice: Dice) -> dict[str, Counter[str]]:
    """On the skills that it has while any has room. The narrower pool goes first, so that it still finds some."""
    skills, spent = Counter(creation.sheet.skills or {}), {}
    for pool in sorted(creation_steps.skill_pools(creation), key=lambda pool: len(pool.skills)):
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
    offer = creation_steps.talents_offered(creation)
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
