"""The professions, as `professions.toml` has them (H24)."""

from collections.abc import Collection, Mapping
from importlib.resources import files

import msgspec
from msgspec import Struct

from recamara.games.hardboiled.book import BOOK
from recamara_protocol.creation import SkillGroup, TalentLimit, TalentOffer
from recamara_protocol.errors import invalid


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
