"""Damage and its place, read from the attack's own dice (S4, S5), and the armour that it meets (S12)."""

from functools import lru_cache
from itertools import combinations_with_replacement

from recamara.games.sombra.book import BOOK
from recamara.rules.dice.formula import Formula
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character, Weapon
from recamara.rules.model.rolls import Blow, Damage
from recamara_protocol.base import Deals, Location
from recamara_protocol.events import Modifier

UNARMED = "low"


def location(shadow: int) -> Location:
    if shadow <= 3:
        return "chest"
    if shadow <= 5:
        return "arms"
    if shadow <= 7:
        return "abdomen"
    return "legs" if shadow <= 9 else "head"


def deals(weapon: Weapon | None) -> Deals:
    """Unless the weapon says which, bare hands and whatever does the low die deal blows (S13)."""
    if weapon is None:
        return "blows"
    return weapon.deals or ("blows" if BOOK.formula(weapon.damage) == BOOK.formula(UNARMED) else "wounds")


def damage(resolution: Resolution, attacker: Character, victim: str, blow: Blow) -> Damage:
    dealt = _before_armour(resolution, victim, blow)
    if "armour" not in resolution.settings.extras:
        return dealt
    wearer = resolution.character(victim)
    if wearer.armour_covers and dealt.location not in wearer.armour_covers:
        return dealt
    return dealt.plus(Modifier("armour", -min(wearer.armour, dealt.amount)))


def _before_armour(resolution: Resolution, victim: str, blow: Blow) -> Damage:
    """The weapon's formula, or its maximum on a critical. A hit never heals."""
    formula = resolution.game.book.formula(blow.weapon.damage if blow.weapon else UNARMED)
    faces = blow.verdict.faces
    if blow.verdict.grade == "critical":
        return Damage([], [Modifier("critical", _maximum(formula))], location(faces[2])).at_least(0)
    amount, dice = resolution.roll_formula(formula, f"damage to {victim}", _named(*faces), blow.damage_roll)
    return Damage.of_formula(amount, dice, location(faces[2])).at_least(0)


def _named(first: int, second: int, shadow: int) -> dict[str, int]:
    return {"high": max(first, second), "low": min(first, second), "shadow": shadow}


@lru_cache(maxsize=1024)
def _maximum(formula: Formula) -> int:
    """Over every throw, because `high-low` is not at its greatest on three tens."""
    faces = range(1, 11)
    pairs = combinations_with_replacement(faces, 2)
    return max(formula.maximum(_named(*pair, shadow)) for pair in pairs for shadow in faces)
