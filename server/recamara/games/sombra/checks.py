"""The action roll (S1 to S3), the fifteen attributes, and the roll on one of them (S8, S16)."""

from recamara.games.sombra.book import BOOK
from recamara.rules.model.character import Character, unknown_trait
from recamara.rules.model.rolls import Attempt, Verdict
from recamara_protocol.base import Grade
from recamara_protocol.sheets import Settings

_WORST_TO_BEST: list[tuple[bool, Grade]] = [
    (False, "fumble"),
    (False, "high"),
    (False, "normal"),
    (False, "low"),
    (True, "low"),
    (True, "normal"),
    (True, "high"),
    (True, "critical"),
]
_GRADE_STEP = 100_000
"""More than any distance between a total and a skill, so that the grade always counts first."""

ATTRIBUTES = {attribute for group in BOOK.attribute_groups.values() for attribute in group}


def quality_dice(faces: list[int]) -> list[int]:
    return faces[:2]


def judge(attempt: Attempt, faces: list[int], settings: Settings) -> Verdict:
    """The three dice plus the modifiers, against the skill: equal or lower succeeds (S1)."""
    total = sum(faces) + sum(modifier.value for modifier in attempt.modifiers)
    success = faces == [1, 1, 1] or (total <= attempt.base and faces != [10, 10, 10])
    grade = _grade(faces, success, settings)
    # S3: the better grade wins, then the total nearer its own skill.
    rank = _WORST_TO_BEST.index((success, grade)) * _GRADE_STEP - abs(total - attempt.base)
    return Verdict(faces, attempt.base, success, grade, rank, total)


def _grade(faces: list[int], success: bool, settings: Settings) -> Grade:
    """Three of a kind override a high or low pair (S2)."""
    first, second, shadow = faces
    if first == second == shadow:
        return "critical" if success else "fumble"
    if first + second >= settings.high_threshold:
        return "high"
    return "low" if first + second <= 4 else "normal"


def attribute(character: Character, listed: str) -> int | None:
    """One of the fifteen, by its id, however the sheet spells it."""
    name = BOOK.every_trait.find(listed, character.attributes)
    return character.attributes[name] if name else None


def attribute_of(trait: str, settings: Settings) -> str | None:
    """The id of the attribute that a trait is, or that this table lists it under."""
    key = BOOK.every_trait.key
    if key(trait) in ATTRIBUTES:
        return key(trait)
    listed = settings.skill_list or BOOK.skill_list
    return next((under for under, skills in listed.items() if key(trait) in map(key, skills)), None)


def skills_following(before: Character, after: Character, settings: Settings) -> dict[str, int]:
    """Each keeps its level (S8). An attribute that is new to the sheet, or gone from it, moves none."""
    key = BOOK.every_trait.key
    shifts: dict[str, int] = {}
    for under, skills in (settings.skill_list or BOOK.skill_list).items():
        old, new = attribute(before, under), attribute(after, under)
        shifts = dict.fromkeys(map(key, skills), 0 if old is None or new is None else new - old) | shifts
    return {name: total + shift for name, total in after.skills.items() if (shift := shifts.get(key(name)))}


def attempt(character: Character, trait: str, settings: Settings) -> Attempt:
    """A name as the sheet has it comes before a translation, so that "Strength" never stands in for "Fuerza"."""
    for glossary in (BOOK.trait_names, BOOK.every_trait):
        if name := glossary.find(trait, character.skills):
            return Attempt(character.id, name, character.skills[name])
        if name := glossary.find(trait, character.attributes):
            tripled = "attribute_checks" in settings.extras and BOOK.every_trait.key(name) in ATTRIBUTES
            return Attempt(character.id, name, character.attributes[name] * (3 if tripled else 1))
    raise unknown_trait(character, trait)
