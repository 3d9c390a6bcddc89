"""First aid, medicine and treatment (H17, H19, and the `healing` extra).

No refusal here depends on the patient, whose wounds the healer's player may not see: aid that can do nothing is
rolled all the same.
"""

from typing import Literal

from recamara.rules import actions, chances, harm
from recamara.rules.draft import Draft
from recamara.rules.formula import parse
from recamara.rules.hardboiled import wounds
from recamara.rules.hardboiled.shots import require_extra
from recamara.rules.names import find_talent
from recamara.rules.rolls import Attempt
from recamara_protocol.commands import FirstAid, Medicine, Treat
from recamara_protocol.events import Aided, Treated
from recamara_protocol.queries import OddsResult

DAY = 24 * wounds.HOUR


def first_aid(draft: Draft, command: FirstAid) -> None:
    """In time, it saves a life (H19). With the extra it heals 1d10, once for each wound of the last hour."""
    success = draft.roll(_attend(draft, command), command.roll, "aid").success
    patient = draft.character(command.target)
    saved = success and patient.wounds.needs_first_aid and not wounds.awaits_fate(draft, patient.id, "no_first_aid")
    if saved:
        wounds.stabilise(draft, patient.id)
    fresh = wounds.unaided(draft, patient) if success and "healing" in draft.settings.extras else []
    if fresh:
        draft.update_wounds(patient.id, unaided_at=fresh[1:])
    _report(draft, command, "1d10" if fresh else None, saved=saved)


def medicine(draft: Draft, command: Medicine) -> None:
    """Once a day for each patient it heals 2d10+5, or 1d10+5 without a kit, and counts as treatment."""
    success = draft.roll(_attend(draft, command), command.roll, "aid").success
    patient = draft.character(command.target)
    last = patient.wounds.medicine_at
    if not success or patient.wounds.dead or (last is not None and draft.clock - last < DAY):
        _report(draft, command, None)
        return
    draft.update_wounds(patient.id, medicine_at=draft.clock)
    _report(draft, command, "2d10+5" if command.kit else "1d10+5")
    treat(draft, Treat(patient.id))


def treat(draft: Draft, command: Treat) -> None:
    """It stops the Luck checks of H17. It is not first aid, and heals nothing."""
    wounds.stop_luck_checks(draft, command.character)
    draft.tell(Treated(command.character))


def aid_odds(draft: Draft, command: FirstAid | Medicine) -> OddsResult:
    return chances.odds(draft, _attend(draft, command))


def _attend(draft: Draft, command: FirstAid | Medicine) -> Attempt:
    """Healing someone is a complex action (H9)."""
    healer = draft.character(command.character)
    draft.character(command.target)
    trait = "first_aid"
    if isinstance(command, Medicine):
        trait = "natural_science"
        require_extra(draft, "healing", "type")
        if find_talent("medicine", healer.talents) is None:
            draft.refuse("unknown_trait", f"{healer.name} has not the Medicina talent")
    attempt = draft.attempt(healer, trait, command.modifier, command.untrained)
    draft.require_conscious(healer)
    actions.spend(draft, healer.id, "complex")
    return attempt


def _report(draft: Draft, command: FirstAid | Medicine, heals: str | None, *, saved: bool = False) -> None:
    healed, dice = draft.roll_formula(parse(heals), "healing", {}) if heals else (0, [])
    kind: Literal["first_aid", "medicine"] = "medicine" if isinstance(command, Medicine) else "first_aid"
    draft.tell(Aided(command.character, kind, command.target, saved, healed, dice))
    if healed:
        harm.heal(draft, command.target, healed)
