"""First aid, medicine and treatment (H17, H19, and the `healing` extra).

No refusal here depends on the patient, whose wounds the healer's player may not see: aid that can do nothing is
rolled all the same.
"""

from typing import Literal

from recamara.games.hardboiled import luck, wounds
from recamara.games.hardboiled.book import BOOK
from recamara.games.hardboiled.part import injury_of, update_injury
from recamara.rules.checks import chances
from recamara.rules.combat import actions, hit_points
from recamara.rules.dice.formula import parse
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.rolls import Attempt
from recamara_protocol.commands import FirstAid, Medicine, Treat
from recamara_protocol.events import Aided, Treated
from recamara_protocol.queries import OddsResult

DAY = 24 * wounds.HOUR


def first_aid(resolution: Resolution, command: FirstAid) -> None:
    """In time, it saves a life (H19). With the extra it heals 1d10, once for each wound of the last hour."""
    success = resolution.roll(_attend(resolution, command), command.roll, "aid").success
    patient = resolution.character(command.target)
    saved = (
        success
        and injury_of(patient).needs_first_aid
        and not wounds.awaits_fate(resolution, patient.id, "no_first_aid")
    )
    if saved:
        wounds.stabilise(resolution, patient.id)
    if success and luck.forestall(resolution, patient.id):
        saved = True
    fresh = wounds.unaided(resolution, patient) if success and "healing" in resolution.settings.extras else []
    if fresh:
        update_injury(resolution, patient.id, unaided_at=fresh[1:])
    _report(resolution, command, "1d10" if fresh else None, saved=saved)


def medicine(resolution: Resolution, command: Medicine) -> None:
    """Once a day for each patient it heals 2d10+5, or 1d10+5 without a kit, and counts as treatment."""
    success = resolution.roll(_attend(resolution, command), command.roll, "aid").success
    patient = resolution.character(command.target)
    last = injury_of(patient).medicine_at
    if not success or patient.wounds.dead or (last is not None and resolution.clock - last < DAY):
        _report(resolution, command, None)
        return
    update_injury(resolution, patient.id, medicine_at=resolution.clock)
    _report(resolution, command, "2d10+5" if command.kit else "1d10+5")
    treat(resolution, Treat(patient.id))


def treat(resolution: Resolution, command: Treat) -> None:
    """It stops the Luck checks of H17. It is not first aid, and heals nothing."""
    wounds.stop_luck_checks(resolution, command.character)
    resolution.tell(Treated(command.character))


def aid_odds(resolution: Resolution, command: FirstAid | Medicine) -> OddsResult:
    return chances.odds(resolution, _attend(resolution, command))


def _attend(resolution: Resolution, command: FirstAid | Medicine) -> Attempt:
    """Healing someone is a complex action (H9)."""
    healer = resolution.character(command.character)
    resolution.character(command.target)
    trait = "first_aid"
    if isinstance(command, Medicine):
        trait = "natural_science"
        resolution.require_extra("healing", "type")
        if BOOK.talent_names.find("medicine", healer.talents) is None:
            resolution.refuse("unknown_trait", f"{healer.name} has not the Medicina talent", healer.id, "Medicina")
    attempt = resolution.attempt(healer, trait, command.modifier, command.untrained)
    resolution.require_conscious(healer)
    actions.spend(resolution, healer.id, "complex")
    return attempt


def _report(resolution: Resolution, command: FirstAid | Medicine, heals: str | None, *, saved: bool = False) -> None:
    rolled, dice = resolution.roll_formula(parse(heals), "healing", {}) if heals else (0, [])
    healed = hit_points.real_change(resolution.character(command.target), rolled)
    kind: Literal["first_aid", "medicine"] = "medicine" if isinstance(command, Medicine) else "first_aid"
    resolution.tell(Aided(command.character, kind, command.target, saved, healed, dice))
    if healed:
        hit_points.heal(resolution, command.target, healed)
