"""Ending an evening."""

from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.evening import LATEST, Evening
from recamara_protocol.commands import EndEvening
from recamara_protocol.events import EveningEnded


def end_evening(resolution: Resolution, command: EndEvening) -> None:
    last = resolution.get(Evening, LATEST) or Evening(LATEST)
    known = [person for person in last.met if resolution.find(person)]
    in_sight = [character.id for character in resolution.characters() if not (character.owners or character.hidden)]
    new = [person for person in in_sight if person not in known]
    resolution.put(Evening(LATEST, last.number + 1, known + new))
    resolution.tell(EveningEnded(last.number + 1, resolution.clock, resolution.settings.calendar, new))
