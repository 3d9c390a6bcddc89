"""Harm from a blast, a crash or poison (G2), and the GM's own wounding and healing."""

from recamara.rules.combat import hit_points
from recamara.rules.dice.formula import Formula, FormulaError, parse
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Attempt
from recamara_protocol.base import Visibility
from recamara_protocol.commands import AdjustHp, Harm
from recamara_protocol.errors import invalid
from recamara_protocol.events import Harmed, Thrown


def harm(resolution: Resolution, command: Harm) -> None:
    victims = list(dict.fromkeys(resolution.character(listed).id for listed in command.characters))
    if command.unnoticed:
        resolution.require_feature("unnoticed", "unnoticed")
    in_full = read_formula(command.damage, "damage")
    lessened = read_formula(command.resisted_damage, "resisted_damage") if command.resisted_damage else None
    resisting = _resisting(resolution, command, victims)

    resolution.tell(Harmed(victims, command.text, command.damage, command.unnoticed))
    visibility: Visibility = "blind" if command.unnoticed else "public"
    for victim in victims:
        attempt = resisting.get(victim)
        passed = attempt and resolution.roll(attempt, command.rolls.get(victim), "resist", visibility).success
        formula = lessened if passed else in_full
        if formula is None:
            continue
        points, dice = roll_points(resolution, formula, f"damage to {victim}")
        if command.unnoticed:
            resolution.game.adjust_unnoticed(resolution, victim, -points, dice)
        else:
            hit_points.hurt(resolution, victim, points, dice)


def _resisting(resolution: Resolution, command: Harm, victims: list[str]) -> dict[str, Attempt]:
    """Resisting is no action, so the unconscious do it too."""
    if command.resist is None:
        if command.resisted_damage or command.rolls:
            raise invalid("resist", "blank", "name the trait that resists it")
        return {}
    if stranger := next((roller for roller in command.rolls if roller not in victims), None):
        raise invalid("rolls", "conflict", f"{stranger!r} is not among those harmed", stranger)
    return {
        victim: resolution.attempt(resolution.character(victim), command.resist, command.modifier, command.untrained)
        for victim in victims
    }


def adjust_hp(resolution: Resolution, command: AdjustHp) -> None:
    patient = resolution.character(command.character).id
    amount, dice = _adjustment(resolution, command)
    if command.unnoticed:
        resolution.game.adjust_unnoticed(resolution, patient, amount, dice)
    else:
        hit_points.adjust(resolution, patient, amount, dice, command.roll)


def _adjustment(resolution: Resolution, command: AdjustHp) -> tuple[int, list[Thrown]]:
    text = command.damage or command.healing
    if text is None:
        if command.amount is None:
            raise invalid("amount", "blank", "give an amount, or a formula of damage or of healing")
        return command.amount, []
    field, sign = ("damage", -1) if command.damage else ("healing", 1)
    if command.amount is not None or (command.damage and command.healing):
        raise invalid(field, "conflict", "give only one of amount, damage and healing")
    points, dice = roll_points(resolution, read_formula(text, field), f"{field} to {command.character}")
    return sign * points, dice


def read_formula(text: str, field: str) -> Formula:
    """There is no attack here, so it cannot name an attack's dice."""
    try:
        return parse(text)
    except FormulaError as error:
        raise invalid(field, "bad_formula", f"{text!r} is not a formula: {error}", text) from None


def roll_points(resolution: Resolution, formula: Formula, purpose: str) -> tuple[int, list[Thrown]]:
    """Never below 0, so that harm does not heal, nor healing harm."""
    points, dice = resolution.roll_formula(formula, purpose, {})
    return max(0, points), dice
