"""The steps of creation. Each offers a choice, checks what was chosen, and throws the dice that it calls for."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from recamara.games.hardboiled import creation_tables
from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.creation_tables import PROFESSIONS, Profession, RolledSum, open_to
from recamara.rules.dice import Dice
from recamara.rules.model.character import Creation
from recamara_protocol.creation import (
    CreationMethod,
    CreationOffer,
    CreationRoll,
    PointPool,
    ProfessionView,
    TalentOffer,
)
from recamara_protocol.errors import invalid
from recamara_protocol.sheets import Belongings, Dossier, SheetChanges

T = TypeVar("T")

_POOL_SKILLS = {"insight": list(BOOK.skills), "charisma": creation_tables.CHARISMA_SKILLS}
_VIEWS = {
    key: ProfessionView(key, profession.groups, profession.talents, str(profession.money["salary"]))
    for key, profession in PROFESSIONS.items()
}


def by_trait(typed: Mapping[str, T], field: str) -> dict[str, T]:
    """Under each trait's id, however it was spelt."""
    read: dict[str, T] = {}
    for name, value in typed.items():
        if (key := BOOK.trait_names.key(name)) in read:
            raise invalid(field, "duplicate", f"{name!r} is there twice", name)
        read[key] = value
    return read


def talent_ids(typed: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(BOOK.talent_names.key, typed)))


def require_offered(chosen: Iterable[str], offered: Container[str], field: str) -> None:
    for name in chosen:
        if name not in offered:
            raise invalid(field, "not_offered", f"{name!r} is not among those to choose from", name)


def require_affordable(cost: int, held: int, field: str) -> None:
    if cost > held:
        raise invalid(field, "overspent", f"that takes {cost}, and there are {held}")


def offer(creation: Creation) -> CreationOffer | None:
    if creation.method == "typed" or creation.step == "submitted":
        return None
    if creation.step == "profession":
        return CreationOffer(professions=[_VIEWS[key] for key in open_to(creation.attributes)])
    return CreationOffer(
        groups=profession_of(creation).groups,
        pools=[] if creation.step == "skills" else skill_pools(creation),
        talents=None if creation.step in ("skills", "points") else talents_offered(creation),
    )


def profession_of(creation: Creation) -> Profession:
    return PROFESSIONS[str(creation.profession)]


def skill_pools(creation: Creation) -> list[PointPool]:
    return [
        PointPool(
            attribute,
            creation_tables.row(table, creation.attributes[attribute]),
            _POOL_SKILLS[attribute],
            creation_tables.HIGHEST_SKILL,
        )
        for attribute, table in creation_tables.EXTRA_POINTS.items()
    ]


def talents_offered(creation: Creation) -> TalentOffer:
    return profession_of(creation).talent_offer(creation.placed, creation.sheet.skills or {})


def values_for(creation: Creation, group: str) -> list[int]:
    return [roll.value for roll in creation.rolls if roll.of == group]


def roll_attributes(user: str, method: CreationMethod, dice: Dice) -> Creation:
    rolls = [creation_tables.roll_attribute(dice, attribute) for attribute in BOOK.attributes]
    return Creation(user, method, "profession", SheetChanges(attributes={roll.of: roll.value for roll in rolls}), rolls)


def choose_profession(creation: Creation, key: str, dice: Dice) -> Creation:
    profession = PROFESSIONS[key]
    for attribute in profession.lacking(creation.attributes):
        raise invalid("profession", "not_qualified", f"it needs {attribute} {profession.needs[attribute]}", attribute)
    rolls = [creation_tables.roll_skill(dice, group.id) for group in profession.groups for _ in range(group.size)]
    chosen = replace(creation, step="skills", profession=key, rolls=creation.rolls + rolls)
    return _with_sheet(chosen, dossier=Dossier(profession=BOOK.professions[key], level=1))


def place_skills(creation: Creation, typed: Mapping[str, int]) -> Creation:
    placed, groups = by_trait(typed, "skills"), profession_of(creation).groups
    require_offered(placed, [skill for group in groups for skill in group.skills + group.elective], "skills")
    for group in groups:
        values = [placed[skill] for skill in group.skills + group.elective if skill in placed]
        for extra in Counter(values) - Counter(values_for(creation, group.id)):
            raise invalid("skills", "not_as_rolled", f"no {extra} is left among the {group.id} values", str(extra))
        if len(values) < group.size or not placed.keys() >= set(group.skills):
            raise invalid("skills", "too_few", f"each {group.id} skill and each {group.id} value must be placed")
    return _with_sheet(replace(creation, step="points", placed=placed, spent={}, picked=[]), skills=placed, talents=[])


def spend_points(creation: Creation, typed: Mapping[str, Mapping[str, int]]) -> Creation:
    pools = {pool.id: pool for pool in skill_pools(creation)}
    skills, spent = Counter(creation.placed), {}
    for key, shares in by_trait(typed, "points").items():
        require_offered([key], pools, "points")
        spent[key] = {skill: points for skill, points in by_trait(shares, "points").items() if points}
        require_offered(spent[key], pools[key].skills, "points")
        require_affordable(sum(spent[key].values()), pools[key].points, "points")
        skills.update(spent[key])
    for skill, value in skills.items():
        if value > creation_tables.HIGHEST_SKILL:
            raise invalid("points", "too_high", f"no skill starts above {creation_tables.HIGHEST_SKILL}", skill)
    return _with_sheet(replace(creation, step="talents", spent=spent, picked=[]), skills=dict(skills), talents=[])


def pick_talents(creation: Creation, typed: Iterable[str], dice: Dice) -> Creation:
    offer = talents_offered(creation)
    picked = [talent for talent in talent_ids(typed) if talent not in offer.given]
    require_offered(picked, offer.options, "talents")
    require_affordable(len(picked), offer.picks, "talents")
    if len(picked) < offer.picks:
        raise invalid("talents", "too_few", f"{offer.picks} are to be picked")
    for limit in offer.limits:
        among, listed = [talent for talent in picked if talent in limit.talents], ", ".join(limit.talents)
        if len(among) > limit.most:
            raise invalid("talents", "conflict", f"at most {limit.most} of {listed} may be picked", among[-1])
        if len(among) < limit.least:
            raise invalid("talents", "too_few", f"at least {limit.least} of {listed} must be picked")
    names = [BOOK.talents[talent] for talent in offer.given + picked]
    done = _with_sheet(replace(creation, step="details", picked=picked), talents=names)
    return done if done.sheet.max_hp else _roll_means(done, dice)


def _roll_means(creation: Creation, dice: Dice) -> Creation:
    """Hit points and money, which picking other talents does not roll again."""
    rolls = [creation_tables.roll_hit_points(dice, creation.attributes["vigor"])]
    money: dict[str, Any] = dict(profession_of(creation).money)
    for kind, amount in money.items():
        if isinstance(amount, RolledSum):
            faces = dice.throw(kind, 10, amount.d10)
            money[kind] = sum(faces) * amount.times
            rolls.append(CreationRoll(kind, 10, faces, money[kind], f"×{amount.times}"))
    rolled = replace(creation, rolls=creation.rolls + rolls)
    return _with_sheet(rolled, max_hp=rolls[0].value, belongings=Belongings(**money))


def _with_sheet(creation: Creation, **fields: Any) -> Creation:
    return replace(creation, sheet=replace(creation.sheet, **fields))
