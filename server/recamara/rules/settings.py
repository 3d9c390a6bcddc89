"""A table's settings."""

from msgspec.structs import replace

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.state import fields_given
from recamara.rules.sheets import reading
from recamara.rules.text.names import tidy
from recamara_protocol.commands import Configure
from recamara_protocol.errors import invalid
from recamara_protocol.events import Configured


def configure(resolution: Resolution, command: Configure) -> None:
    named = fields_given(command.settings)
    book = resolution.game.book
    if "extras" in named:
        if not set(named["extras"]) <= set(book.extras):
            raise resolution.not_in_this_game("settings.extras")
        named["extras"] = list(dict.fromkeys(named["extras"]))
    if "physical_skills" in named:
        skills = (reading.stored_trait(skill, book, book.skills) for skill in named["physical_skills"])
        named["physical_skills"] = [skill for skill in dict.fromkeys(skills) if skill]
    if named.get("skill_list"):
        named["skill_list"] = _skill_list(resolution, named["skill_list"])
    resolution.settings = replace(resolution.settings, **named)
    resolution.tell(Configured(named))


def _skill_list(resolution: Resolution, typed: dict[str, list[str]]) -> dict[str, list[str]]:
    """By attribute's id, with each skill under only one."""
    book, field = resolution.game.book, "settings.skill_list"
    resolution.require_feature("skill_list", field)
    names = book.every_trait
    listed: dict[str, list[str]] = {}
    seen: dict[str, str] = {}
    for attribute, skills in typed.items():
        if not book.is_attribute(attribute):
            raise invalid(field, "unknown_name", f"{attribute!r} is not an attribute", attribute)
        under = listed.setdefault(names.key(attribute), [])
        for skill in filter(None, map(tidy, skills)):
            key = names.key(skill)
            if key not in seen:
                seen[key] = names.key(attribute)
                under.append(key if key in names.spanish else skill)
            elif seen[key] != names.key(attribute):
                raise invalid(field, "duplicate", f"{skill!r} is under two attributes", skill)
    return listed
