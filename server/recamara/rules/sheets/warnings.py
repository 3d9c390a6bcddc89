"""What a sheet may hold, but will not work in a fight."""

from typing import Literal

from recamara.rules.engine.game import Game
from recamara.rules.model.character import Character, Weapon
from recamara.rules.sheets import reading
from recamara_protocol.errors import Refusal
from recamara_protocol.events import SheetWarning
from recamara_protocol.queries import PreviewSheet, PreviewSheetResult
from recamara_protocol.sheets import Settings

_ANY_SETTINGS = Settings()


def warnings_for(game: Game, character: Character) -> list[SheetWarning]:
    found = []
    for weapon in character.weapons:
        trait = _trait_of(game, weapon)
        if problem := _problem_with(game, character, trait):
            found.append(SheetWarning("weapons", problem, trait, weapon.id, weapon.name))
        if game.book.formula(weapon.damage).most <= 0:
            found.append(SheetWarning("weapons", "no_damage", weapon.damage, weapon.id, weapon.name))
    if character.defence in ("dodge", "parry"):
        trait = character.defence_trait or getattr(game.book.usual, character.defence)
        if problem := _problem_with(game, character, trait):
            found.append(SheetWarning("defence_trait", problem, trait))
    return found


def needing_a_trait(game: Game, character: Character) -> list[str]:
    """The weapons whose skill the GM should pick.

    An untrained one is among them only if the sheet has a skill that the game does not list, which may be its own.
    """
    listed = game.book.skills
    has_other_skills = any(skill not in listed for skill in character.skills)

    def needs_one(weapon: Weapon) -> bool:
        problem = _problem_with(game, character, _trait_of(game, weapon))
        if weapon.trait or problem == "unknown_trait":
            return problem == "unknown_trait"
        return not listed or (problem == "untrained" and has_other_skills)

    return [weapon.id for weapon in character.weapons if needs_one(weapon)]


def _trait_of(game: Game, weapon: Weapon) -> str:
    book = game.book
    return weapon.trait or (book.usual.shoot if book.is_ranged(weapon) else book.usual.strike)


def _problem_with(game: Game, character: Character, trait: str) -> Literal["unknown_trait", "untrained"] | None:
    """Found by trying the roll, as a fight would."""
    try:
        attempt = game.attempt(character, trait, _ANY_SETTINGS, None, None)
    except Refusal as refusal:
        return "untrained" if refusal.code == "attribute_needed" else "unknown_trait"
    return "untrained" if attempt.untrained else None


def preview_sheet(game: Game, query: PreviewSheet) -> PreviewSheetResult:
    """It reads nothing of the table, so anyone may ask."""
    return PreviewSheetResult(warnings_for(game, reading.read(query.sheet, reading.blank(query.sheet), game.book)))
