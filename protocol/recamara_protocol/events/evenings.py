"""Between evenings: the end of one, the date, and rest."""

from recamara_protocol.base import Who, Whom
from recamara_protocol.events.base import Event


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


EveningEvent = EveningEnded | DateSet | Rested
