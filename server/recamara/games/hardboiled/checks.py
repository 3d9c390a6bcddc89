"""The d100 check (H1 to H5)."""

from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.part import injury_of
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt, Verdict
from recamara.rules.text.names import tidy
from recamara_protocol.errors import Refusal
from recamara_protocol.events import Modifier
from recamara_protocol.sheets import Settings

WOUND_PENALTY = Modifier("wounded", -20)
_PHYSICAL_ATTRIBUTES = ("vigor", "dexterity")
_UNTRAINED_FROM = {"shooting": "dexterity", "fighting": "vigor", "first_aid": "insight"}


def attribute(character: Character, name: str) -> int:
    """One that the sheet leaves out is 0."""
    return character.attributes.get(name, 0)


def attempt(
    character: Character, trait: str, settings: Settings, untrained: str | None, physical: bool | None
) -> Attempt:
    key = BOOK.trait_names.key(trait)
    modifiers = []
    if injury_of(character).penalised and (_is_physical(key, settings) if physical is None else physical):  # H15
        modifiers.append(WOUND_PENALTY)
    if key in BOOK.attributes:
        return Attempt(character.id, key, attribute(character, key), modifiers)

    skill = key if key in BOOK.skills else BOOK.trait_names.find(trait, character.skills)
    if skill and character.skills.get(skill):
        figure = character.skills[skill]
        source = _outdoing(character, figure, key, untrained)
        return Attempt(character.id, skill, _tens(character, source) if source else figure, modifiers, source)
    # A skill of the table's own may be tried untrained, but only on purpose: without that it is a typo.
    if skill is None and not (untrained and key):
        problem = f"{trait!r} is no attribute or skill of {character.name}'s"
        raise Refusal("unknown_trait", problem, value=trait, character=character.id)
    source = _untrained_source(character, key, untrained)
    return Attempt(character.id, skill or tidy(trait), _tens(character, source), modifiers, source)


def _tens(character: Character, name: str) -> int:
    return attribute(character, name) // 10


def _outdoing(character: Character, figure: int, skill: str, named: str | None) -> str | None:
    """The attribute with which the skill would roll higher untrained. Where any may be named, the best (H4)."""
    if figure * 10 >= max(character.attributes.values(), default=0):
        return None
    best = max(BOOK.attributes, key=lambda name: attribute(character, name))
    source = _untrained_source(character, skill, named or _UNTRAINED_FROM.get(skill, best))
    return source if _tens(character, source) > figure else None


def _is_physical(key: str, settings: Settings) -> bool:
    return key in _PHYSICAL_ATTRIBUTES or BOOK.trait_names.find(key, settings.physical_skills) is not None


def _untrained_source(character: Character, skill: str, named: str | None) -> str:
    """The attribute whose tens stand in for a skill that is absent or 0 (H4)."""
    source = BOOK.trait_names.key(named) if named else _UNTRAINED_FROM.get(skill)
    if source is None:
        problem = f"{character.name} is untrained in {skill!r}: name the attribute to use"
        raise Refusal("attribute_needed", problem, field="untrained", value=skill, character=character.id)
    if source not in BOOK.attributes:
        raise Refusal("unknown_trait", f"{named!r} is not an attribute", field="untrained", value=named)
    return source


def judge(attempt: Attempt, faces: list[int], settings: Settings) -> Verdict:
    """Equal or lower succeeds (H1), and the number rolled is the success level (H3)."""
    (face,) = faces
    target = attempt.base + sum(modifier.value for modifier in attempt.modifiers)
    if attempt.is_shot and face >= 99 and "fumbles" in settings.extras:
        return Verdict(faces, target, False, "fumble", rank=0)
    if face > target:
        return Verdict(faces, target, False, "normal", rank=0)  # Two failures have no winner (H5).
    critical = min(target, 100) - face <= settings.critical_width  # H2
    return Verdict(faces, target, True, "critical" if critical else "normal", rank=face)


def quality_dice(faces: list[int]) -> list[int]:
    """The two d10 of the d100, a zero counting ten (A13)."""
    tens, units = divmod(faces[0] % 100, 10)
    return [tens or 10, units or 10]
