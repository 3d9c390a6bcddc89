"""The GM's own lines, told as they happen or added to the recap of an evening that has ended."""

from functools import partial

from recamara.rules.casebook.asides import part
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.evenings import LATEST, Evening
from recamara.rules.text.names import tidy
from recamara_protocol.commands import Narrate
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import Narrated, RecapAdded


def narrate(resolution: Resolution, command: Narrate) -> None:
    """Its asides are a line of their own, which only the GM is told."""
    readers = [resolution.character(each).id for each in dict.fromkeys(command.characters or ())]
    last = resolution.get(Evening, LATEST) or Evening(LATEST)
    if command.evening and command.evening > last.number:
        raise Refusal("stale", f"evening {command.evening} has not ended")
    shown, asides = part(command.text.strip())
    if not (tidy(shown) or asides):
        raise invalid("text", "blank", "it is empty")
    line = partial(RecapAdded, command.evening) if command.evening else Narrated
    if tidy(shown):
        resolution.tell(line(shown, readers))
    if asides:
        resolution.tell(line("\n".join(aside.text for aside in asides), aside=True))
