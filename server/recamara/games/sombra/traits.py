"""The fifteen attributes, and the roll on one of them (S8, S16)."""

from recamara.games.sombra.book import BOOK
from recamara.rules.model.character import Character, unknown_trait
from recamara.rules.model.rolls import Attempt
from recamara_protocol.sheets import Settings

ATTRIBUTES = {attribute for group in BOOK.attribute_groups.values() for attribute in group}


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


def attempt(character: Character, trait: str, settings: Settings) -> Attempt:
    """A name as the sheet has it comes before a translation, so that "Strength" never stands in for "Fuerza"."""
    for glossary in (BOOK.trait_names, BOOK.every_trait):
        if name := glossary.find(trait, character.skills):
            return Attempt(character.id, name, character.skills[name])
        if name := glossary.find(trait, character.attributes):
            tripled = "attribute_checks" in settings.extras and BOOK.every_trait.key(name) in ATTRIBUTES
            return Attempt(character.id, name, character.attributes[name] * (3 if tripled else 1))
    raise unknown_trait(character, trait)
