"""First aid, and the GM's say over a wound (S14, S15).

No refusal of first aid depends on the patient: aid that can do nothing is rolled all the same.
"""

from msgspec.structs import replace

from recamara.games.sombra import effects, passing_time, unnoticed
from recamara.games.sombra.part import Wound, part_of, update_body
from recamara.rules.checks import chances
from recamara.rules.combat import actions
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.character import Character
from recamara.rules.model.rolls import Attempt
from recamara_protocol.commands import FirstAid, SetWounds, TreatWound
from recamara_protocol.errors import Refusal
from recamara_protocol.events import Aided, WoundTreated
from recamara_protocol.queries import OddsResult


def first_aid(resolution: Resolution, command: FirstAid) -> None:
    """A success stops the worst wound bleeding, and finds any harm that had gone unnoticed."""
    success = resolution.roll(_attend(resolution, command), command.roll, "aid").success
    patient = resolution.character(command.target)
    bleeding = [wound for wound in effects.wounds_of(patient, resolution.settings) if wound.bleeding]
    stanched = success and bool(bleeding)
    if stanched:
        _stanch(resolution, patient, max(bleeding, key=lambda wound: (wound.severity == "serious", wound.points)))
        resolution.tell(Aided(command.character, "first_aid", patient.id, stanched=True))
    found = success and unnoticed.notice(resolution, patient.id)
    if not (stanched or found):
        resolution.tell(Aided(command.character, "first_aid", patient.id))


def odds(resolution: Resolution, command: FirstAid) -> OddsResult:
    return chances.odds(resolution, _attend(resolution, command))


def _attend(resolution: Resolution, command: FirstAid) -> Attempt:
    healer = resolution.character(command.character)
    resolution.character(command.target)
    attempt = resolution.attempt(healer, "first_aid", command.modifier)
    resolution.require_conscious(healer)
    actions.spend(resolution, healer.id, "complex")
    return attempt


def _stanch(resolution: Resolution, patient: Character, wound: Wound) -> None:
    wounds = [replace(each, bleeding=False) if each is wound else each for each in part_of(patient).body.wounds]
    update_body(resolution, patient.id, wounds=wounds)


def treat_wound(resolution: Resolution, command: TreatWound) -> None:
    """Removing a wound ends its effects, and gives back no points."""
    patient = resolution.character(command.character)
    body = part_of(patient).body
    wound = next((each for each in body.wounds if each.id == command.wound), None)
    if wound is None or not (command.remove or wound.bleeding):
        raise Refusal("stale", "that wound is gone, or has stopped bleeding", character=patient.id)
    resolution.tell(WoundTreated(patient.id, wound.location, command.remove))
    if not command.remove:
        _stanch(resolution, patient, wound)
        return
    left = [each for each in body.wounds if each is not wound]
    update_body(resolution, patient.id, wounds=left)
    if body.wakes_at is not None and not any((each.location, each.severity) == ("head", "serious") for each in left):
        passing_time.wake(resolution, patient.id)


def corrected(resolution: Resolution, before: Character, correction: SetWounds) -> None:
    """The GM can wake someone who is knocked out."""
    if not resolution.character(before.id).wounds.unconscious:
        update_body(resolution, before.id, wakes_at=None, rounds_out=0)


def died(resolution: Resolution, character_id: str) -> None:
    """The wounds stay, for whoever looks at the corpse."""
    wounds = part_of(resolution.character(character_id)).body.wounds
    still = [replace(wound, bleeding=False, rounds_stunned=0) for wound in wounds]
    update_body(resolution, character_id, wounds=still, wakes_at=None, rounds_out=0)
