"""Ending an evening."""

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.cases import Case
from recamara.rules.model.evening import LATEST, Evening
from recamara_protocol.commands import EndEvening
from recamara_protocol.events import EveningEnded


def end_evening(resolution: Resolution, command: EndEvening) -> None:
    last = resolution.get(Evening, LATEST) or Evening(LATEST)
    known = [person for person in last.met if resolution.find(person)]
    # A case's ready investigators are the party, even before any player has taken them.
    familiar = {*known, *(each for case in resolution.all(Case) for each in case.investigators)}
    new = [each.id for each in resolution.characters() if not (each.owners or each.hidden or each.id in familiar)]
    resolution.put(Evening(LATEST, last.number + 1, known + new))
    resolution.tell(EveningEnded(last.number + 1, resolution.clock, resolution.settings.calendar, new))
