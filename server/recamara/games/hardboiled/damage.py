"""What a hit does (H11, H12, and the `critical_damage` and `bursts` extras)."""

from math import ceil

from recamara.games.hardboiled.checks import attribute
from recamara.rules.dice.formula import parse
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Blow, Damage
from recamara_protocol.base import Burst
from recamara_protocol.events import Modifier

_PER_ROUND: dict[Burst, int] = {"short": 0, "medium": 2, "full": 3}


def punch(character: Character) -> int:
    """Vigor over ten, rounded up."""
    return ceil(attribute(character, "vigor") / 10)


def damage(resolution: Resolution, attacker: Character, victim: str, blow: Blow) -> Damage:
    """The weapon's damage, plus punch in melee, and never below 1."""
    critical = blow.verdict.grade == "critical" and "critical_damage" in resolution.settings.extras
    fist = Modifier("punch", punch(attacker))
    if blow.weapon is None:
        return Damage([], [fist, Modifier("critical", 2 * fist.value)] if critical else [fist]).at_least(1)
    formula = parse(blow.weapon.damage)
    if critical:
        most = formula.maximum({})
        done = Damage([], [Modifier("weapon", most), Modifier("critical", most)])
    else:
        done = Damage.of_formula(*resolution.roll_formula(formula, f"damage to {victim}", {}, blow.damage_roll))
    if blow.melee:
        done = done.plus(fist)
    if blow.burst:
        done = done.plus(Modifier(f"burst_{blow.burst}", _PER_ROUND[blow.burst] * blow.weapon.bursts[blow.burst]))
    return done.at_least(1)
