"""What a character in the making may choose from. The wizard draws it, and the steps hold a player to it."""

from recamara.games.hardboiled import creation_tables
from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.professions import PROFESSIONS, Profession, open_to
from recamara.rules.model.creation import Creation
from recamara_protocol.creation import CreationOffer, PointPool, ProfessionView, TalentOffer

_POOL_SKILLS = {"insight": list(BOOK.skills), "charisma": creation_tables.CHARISMA_SKILLS}
_VIEWS = {
    key: ProfessionView(key, profession.groups, profession.talents, str(profession.money["salary"]))
    for key, profession in PROFESSIONS.items()
}


def offer(creation: Creation) -> CreationOffer | None:
    if creation.method == "typed" or creation.step == "submitted":
        return None
    if creation.step == "profession":
        return CreationOffer(professions=[_VIEWS[key] for key in open_to(creation.attributes)])
    return CreationOffer(
        groups=profession_of(creation).groups,
        pools=[] if creation.step == "skills" else pools(creation),
        talents=None if creation.step in ("skills", "points") else talents(creation),
    )


def profession_of(creation: Creation) -> Profession:
    return PROFESSIONS[str(creation.profession)]


def pools(creation: Creation) -> list[PointPool]:
    return [
        PointPool(
            attribute,
            creation_tables.row(table, creation.attributes[attribute]),
            _POOL_SKILLS[attribute],
            creation_tables.HIGHEST_SKILL,
        )
        for attribute, table in creation_tables.EXTRA_POINTS.items()
    ]


def talents(creation: Creation) -> TalentOffer:
    return profession_of(creation).talent_offer(creation.placed, creation.sheet.skills or {})


def values_for(creation: Creation, group: str) -> list[int]:
    return [roll.value for roll in creation.rolls if roll.of == group]
