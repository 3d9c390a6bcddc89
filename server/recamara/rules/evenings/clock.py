"""The game clock, which waits while the GM is asked about a life; its date; and each day's healing in a rest (H27)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from recamara.rules.combat import harm, hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import AnyPrompt, ClockPrompt, Resting
from recamara_protocol.commands import AdvanceClock, SetDate
from recamara_protocol.events import ClockAdvanced, DateSet, Rested

DAY = 24 * 60
MAX_EVENTS = 2_000
"""A rest stops short once this much has happened in it, as with the hourly checks of many untreated wounds."""
_FIRST_OF_1970 = 719_163
"""As `date.toordinal` counts days."""


class Healing:
    """The days that end in one command, which are told together."""

    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._days = 0
        self._daily: dict[str, list[int]] = {}
        self._healed: Counter[str] = Counter()

    def end_day(self, resting: Resting) -> None:
        resolution, formula = self._resolution, harm.read_formula(resting.healing, "healing")
        self._days += 1
        # The clock does not wait for someone hidden, and healing would take the question about their life away.
        in_question = {prompt.character for prompt in resolution.prompts() if isinstance(prompt, ClockPrompt)}
        # A patient may have been deleted while the clock waited.
        for patient in filter(None, map(resolution.find, resting.characters)):
            rolled = self._daily.setdefault(patient.id, [])
            if hit_points.real_change(patient, 1) and not (patient.hidden and patient.id in in_question):
                points, _ = harm.roll_points(resolution, formula, f"rest of {patient.id}")
                rolled.append(points)
                self._healed[patient.id] += hit_points.real_change(patient, points)
                hit_points.heal(resolution, patient.id, points)

    def report(self) -> None:
        for patient, rolled in self._daily.items():
            character = self._resolution.character(patient)
            if not character.wounds.dead:
                self._resolution.tell(Rested(patient, self._days, rolled, self._healed[patient], character.hp))


def advance(resolution: Resolution, command: AdvanceClock) -> None:
    """While the clock is stopped, the minutes go after those that are waiting."""
    until, resting = ahead(resolution)
    run(resolution, until + command.minutes, resting)


def ahead(resolution: Resolution) -> tuple[int, Resting | None]:
    """The minute that the clock is on its way to, and any rest on the way, even if this command has freed it."""
    stops = _stopping([*resolution.before.prompts.values(), *resolution.prompts()])
    until = max([resolution.clock, *(stop.until or 0 for stop in stops)])
    return until, next((stop.resting for stop in stops if stop.resting), None)


def run_on(resolution: Resolution) -> bool:
    """If the clock was stopped before this command, and nothing stops it now. Returns whether it ran."""
    if not _stopping(resolution.before.prompts.values()):
        return False
    until, resting = ahead(resolution)
    if _keep_waiting(resolution, until, resting) or (until == resolution.clock and not resting):
        return False
    run(resolution, until, resting)
    return True


def run(resolution: Resolution, until: int, resting: Resting | None) -> None:
    """Whatever falls due as a day of rest ends comes before that day's healing."""
    start, first_event = resolution.clock, len(resolution.events)
    healing = Healing(resolution)
    while resting and len(resolution.events) < MAX_EVENTS and _reach(resolution, resting.day_ends, resting.characters):
        healing.end_day(resting)
        resting = replace(resting, day_ends=resting.day_ends + DAY, days=resting.days - 1) if resting.days > 1 else None
    if not resting:
        _reach(resolution, until)
    waiting = until - resolution.clock if _keep_waiting(resolution, until, resting) else 0
    told = ClockAdvanced(resolution.clock - start, resolution.clock, waiting, resolution.settings.calendar)
    resolution.events.insert(first_event, told)
    healing.report()


def _reach(resolution: Resolution, minute: int, resting: Sequence[str] = ()) -> bool:
    """Returns whether the clock is there, and free to go on."""
    if resolution.clock < minute and not _stopping(resolution.prompts()):
        resolution.game.pass_time(resolution, minute, resting)
    return resolution.clock >= minute and not _stopping(resolution.prompts())


def _keep_waiting(resolution: Resolution, until: int, resting: Resting | None) -> bool:
    """Each prompt that stops the clock holds all that is to come. Returns whether any does."""
    stops = _stopping(resolution.prompts())
    for stop in stops:
        resolution.save_prompt(replace(stop, until=until, resting=resting))
    return bool(stops)


def _stopping(prompts: Iterable[AnyPrompt]) -> list[ClockPrompt]:
    return [prompt for prompt in prompts if isinstance(prompt, ClockPrompt) and prompt.until is not None]


def set_date(resolution: Resolution, command: SetDate) -> None:
    """The clock itself stays, since every deadline is a minute on it."""
    calendar = None
    if command.date:
        minute = (resolution.clock + (resolution.settings.calendar or 0)) % DAY
        now = (command.date.toordinal() - _FIRST_OF_1970) * DAY + (minute if command.minute is None else command.minute)
        calendar = now - resolution.clock
    resolution.settings = replace(resolution.settings, calendar=calendar)
    resolution.tell(DateSet(resolution.clock, calendar))
