"""The game clock, and its date."""

from msgspec.structs import replace

from recamara.rules.engine.resolution import Resolution
from recamara_protocol.commands import AdvanceClock, SetDate
from recamara_protocol.events import ClockAdvanced, DateSet

DAY = 24 * 60
_FIRST_OF_1970 = 719_163
"""As `date.toordinal` counts days."""


def advance(resolution: Resolution, command: AdvanceClock) -> None:
    """For a game in which nothing hangs on the clock."""
    resolution.clock += command.minutes
    resolution.tell(advanced(resolution, command.minutes))


def advanced(resolution: Resolution, minutes: int, waiting: int = 0) -> ClockAdvanced:
    return ClockAdvanced(minutes, resolution.clock, waiting, resolution.settings.calendar)


def set_date(resolution: Resolution, command: SetDate) -> None:
    """The clock itself stays, since every deadline is a minute on it."""
    calendar = None
    if command.date:
        minute = (resolution.clock + (resolution.settings.calendar or 0)) % DAY
        now = (command.date.toordinal() - _FIRST_OF_1970) * DAY + (minute if command.minute is None else command.minute)
        calendar = now - resolution.clock
    resolution.settings = replace(resolution.settings, calendar=calendar)
    resolution.tell(DateSet(resolution.clock, calendar))
