"""Ending an evening."""

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.evenings import LATEST, Evening
from recamara.rules.model.people import Person
from recamara_protocol.commands import EndEvening
from recamara_protocol.events import EveningEnded


def end_evening(resolution: Resolution, command: EndEvening) -> None:
    last = resolution.get(Evening, LATEST) or Evening(LATEST)
    met, familiar = [person.id for person in resolution.all(Person)], set(last.met)
    new = [each for each in met if each not in familiar]
    resolution.put(Evening(LATEST, last.number + 1, met))
    resolution.tell(EveningEnded(last.number + 1, resolution.clock, resolution.settings.calendar, new))
