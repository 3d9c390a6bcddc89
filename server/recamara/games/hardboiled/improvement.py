"""Improvement (H26): the GM grants rewards, and the player spends them."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.creation_steps import by_trait, require_affordable, require_offered, talent_ids
from recamara.games.hardboiled.creation_tables import PROFESSIONS
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Rewards
from recamara.rules.sheets.differences import differences
from recamara_protocol.commands import GrantImprovement, Improve
from recamara_protocol.creation import RewardsView
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Improved, ImprovementGranted
from recamara_protocol.schema.limits import field_limits
from recamara_protocol.sheets import Dossier

HIGHEST_LEVEL = 10
_NONE = Rewards()


def grant(resolution: Resolution, command: GrantImprovement) -> None:
    given = (command.skill_points, command.attribute_points, command.talents)
    if not (command.levels or command.experience or any(given)):
        raise invalid("levels", "blank", "there is nothing to grant")
    for character in map(resolution.character, dict.fromkeys(command.characters)):
        dossier = _promoted(character, command)
        resolution.update(character.id, dossier=dossier, rewards=_plus(character.rewards, *given))
        level = dossier.level if dossier and command.levels else None
        resolution.tell(ImprovementGranted(character.id, level, command.experience, *given))


def improve(resolution: Resolution, command: Improve) -> None:
    character = resolution.character(command.character)
    held = character.rewards or _NONE
    skills, attributes = sum(command.skills.values()), sum(command.attributes.values())
    talents = talent_ids(command.talents)
    if not (skills or attributes or talents):
        raise invalid("skills", "blank", "there is nothing to spend")
    require_affordable(skills, held.skill_points, "skills")
    require_affordable(attributes, held.attribute_points, "attributes")
    require_affordable(len(talents), held.talents, "talents")
    require_offered(talents, _learnable(character), "talents")
    improved = replace(
        character,
        skills=_raised(character.skills, command.skills, BOOK.skills, "skills"),
        attributes=_raised(character.attributes, command.attributes, BOOK.attributes, "attributes"),
        talents=character.talents + [BOOK.talents[talent] for talent in talents],
        rewards=_plus(held, -skills, -attributes, -len(talents)),
    )
    for field in ("skills", "talents"):
        if len(getattr(improved, field)) > (most := field_limits()[f"sheet.{field}"].max_items or 0):
            raise Refusal("too_many", f"a sheet holds {most} {field}", field=field)
    resolution.save(improved)
    resolution.tell(Improved(character.id, differences(character, improved)))


def rewards_view(character: Character) -> RewardsView:
    held = character.rewards or _NONE
    options = _learnable(character) if held.talents else []
    return RewardsView(held.skill_points, held.attribute_points, held.talents, options)


def _learnable(character: Character) -> list[str]:
    """The profession's talents that they lack. With a profession that the book does not list, any."""
    profession = PROFESSIONS.get(BOOK.profession_names.key(character.dossier.profession if character.dossier else ""))
    listed = list(BOOK.talents)
    if profession:
        trained = [skill for skill, value in character.skills.items() if value > 0]
        offer = profession.talent_offer(trained, trained)
        listed = offer.given + offer.options
    known = talent_ids(character.talents)
    return [talent for talent in listed if talent not in known]


def _promoted(character: Character, command: GrantImprovement) -> Dossier | None:
    """A sheet with no level is at the first."""
    dossier = character.dossier
    if command.levels:
        dossier = dossier or Dossier()
        level = (dossier.level or 1) + command.levels
        if level > HIGHEST_LEVEL:
            problem = f"{character.name} would pass level {HIGHEST_LEVEL}"
            raise Refusal("invalid", problem, field="levels", cause="too_high", character=character.id)
        dossier = replace(dossier, level=level)
    if command.experience:
        dossier = dossier or Dossier()
        total = (dossier.experience or 0) + command.experience
        dossier = replace(dossier, experience=min(total, _most("dossier.experience")))
    return dossier


def _plus(held: Rewards | None, skill_points: int, attribute_points: int, talents: int) -> Rewards | None:
    held = held or _NONE
    totals = (held.skill_points + skill_points, held.attribute_points + attribute_points, held.talents + talents)
    return Rewards(*(max(0, total) for total in totals)) if max(totals) > 0 else None


def _raised(traits: dict[str, int], typed: Mapping[str, int], listed: Collection[str], field: str) -> dict[str, int]:
    """A skill of the table's own may be raised too, if the sheet has it."""
    spelt = {key: key for key in listed} | {BOOK.trait_names.key(name): name for name in traits}
    raised = dict(traits)
    for key, points in by_trait(typed, field).items():
        require_offered([key], spelt, field)
        if points:
            raised[spelt[key]] = total = raised.get(spelt[key], 0) + points
            if total > _most(f"sheet.{field}"):
                raise invalid(field, "too_high", "a sheet cannot hold so high a figure", spelt[key])
    return raised


def _most(field: str) -> int:
    return int(field_limits()[field].max or 0)
