"""Ending an evening, and rest (H27): days pass, and each heals by a formula of the GM's."""

from recamara.rules.ammunition import counter, gm
from recamara.rules.ammunition.gun import Gun
from recamara.rules.combat import harm
from recamara.rules.dice.formula import Chances, TooManyResultsError, combined
from recamara.rules.engine.resolution import Resolution
from recamara.rules.evenings import clock
from recamara.rules.model.casebook import Person
from recamara.rules.model.character import Character
from recamara.rules.model.evenings import LATEST, Convalescence, Evening
from recamara.rules.model.prompts import Resting
from recamara_protocol.commands import EndEvening, Rest, Resupply
from recamara_protocol.errors import Refusal
from recamara_protocol.events import EveningEnded
from recamara_protocol.queries import PreviewRest, PreviewRestResult


def end_evening(resolution: Resolution, command: EndEvening) -> None:
    last = resolution.get(Evening, LATEST) or Evening(LATEST)
    met, familiar = [person.id for person in resolution.all(Person)], set(last.met)
    new = [each for each in met if each not in familiar]
    resolution.put(Evening(LATEST, last.number + 1, met))
    resolution.tell(EveningEnded(last.number + 1, resolution.clock, resolution.settings.calendar, new))


def rest(resolution: Resolution, command: Rest) -> None:
    patients = {listed: resolution.character(listed) for listed in command.characters}
    harm.read_formula(command.healing, "healing")
    start = _start(resolution)
    if resolution.encounter:
        resolution.refuse("encounter_running", "nobody rests in the middle of a fight")
    if command.reload:
        for patient in patients.values():
            _load_empty_guns(resolution, patient)
    resting = Resting(list(patients), command.healing, start + clock.DAY, command.days)
    clock.run(resolution, start + command.days * clock.DAY, resting)


def preview(resolution: Resolution, query: PreviewRest) -> PreviewRestResult:
    """With a formula of too many results to count, it supposes the least."""
    most_needed = max((resolution.character(listed).damage_taken for listed in query.characters), default=0)
    formula = harm.read_formula(query.healing or "0", "healing")
    try:
        healed = _totals(formula.chances(), query.days, most_needed)
    except TooManyResultsError:
        healed = _totals({formula.minimum(): 1.0}, query.days, most_needed)
    start = _start(resolution)
    day_ends = [start + day * clock.DAY for day in range(1, query.days + 1)]
    risks = resolution.game.lives_at_risk(resolution, Convalescence(day_ends, query.characters, healed))
    return PreviewRestResult([risk for risk in risks if risk.chance > 0])


def _start(resolution: Resolution) -> int:
    """A rest begins after any minutes that are waiting."""
    until, resting = clock.ahead(resolution)
    if resting:
        raise Refusal("rest_under_way", "a rest is waiting for an answer, and goes on after it")
    return until


def _totals(daily: Chances, days: int, enough: int) -> list[Chances]:
    """What may have been healed before each day, while that is less than `enough`."""
    totals = [{0: 1.0}]
    while len(totals) < days:
        following = combined(totals[-1], daily, lambda total, points: total + max(0, points))
        totals.append({total: chance for total, chance in following.items() if total < enough})
    return totals


def _load_empty_guns(resolution: Resolution, holder: Character) -> None:
    """Only those that the holder knows to be empty. Any other keeps its marks (A3)."""
    for weapon in [] if holder.wounds.dead else holder.weapons:
        status = "ready" if weapon.dropped else counter.status(weapon, resolution.settings)
        if status == "empty":
            Gun(resolution, holder, weapon.id).reload()
        elif status == "out":
            gm.resupply(resolution, Resupply(holder.id, weapon.id))
