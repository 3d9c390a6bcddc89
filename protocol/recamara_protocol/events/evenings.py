"""Evenings: the GM's own lines, the end of one, the date, and rest."""

from recamara_protocol.base import Who, Whom
from recamara_protocol.events.base import Event


class Narrated(Event, frozen=True):
    """Only the GM is told which `characters` it was for, and of a line that is the `aside` of the one before."""

    text: str
    characters: list[Who] = []
    aside: bool = False


class RecapAdded(Event, frozen=True):
    """The same, for the recap of an `evening` that had ended."""

    topic = "evenings"
    evening: int
    text: str
    characters: list[Who] = []
    aside: bool = False


class EveningEnded(Event, frozen=True):
    """`met` are those whom the table has met since the evening before."""

    topic = "evenings"
    number: int
    clock: int
    calendar: int | None = None
    met: list[Whom] = []


class DateSet(Event, frozen=True):
    """`calendar` is the new setting of that name."""

    clock: int
    calendar: int | None = None


class Rested(Event, frozen=True):
    """For the owners: each day's points while they were needed, how much they `healed`, and the `hp` now."""

    topic = "wounds"
    character: Who
    days: int
    daily: list[int] = []
    healed: int | None = None
    hp: int | None = None


EveningEvent = Narrated | RecapAdded | EveningEnded | DateSet | Rested
