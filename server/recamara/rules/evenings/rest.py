"""Rest (H27): days pass, and each heals by a formula of the GM's."""

from recamara.rules import clock
from recamara.rules.combat import harm, hit_points
from recamara.rules.engine.resolution import Resolution
from recamara_protocol.commands import AdvanceClock, Rest
from recamara_protocol.events import ClockAdvanced, Rested

MAX_EVENTS = 2_000
"""A rest stops short once this much has happened in it, as with the hourly checks of many untreated wounds."""


def rest(resolution: Resolution, command: Rest) -> None:
    """A question about someone's life stops the clock, and the rest with it: only whole days count."""
    daily: dict[str, list[int]] = {resolution.character(listed).id: [] for listed in command.characters}
    formula = harm.read_formula(command.healing, "healing")
    if resolution.encounter:
        resolution.refuse("encounter_running", "nobody rests in the middle of a fight")

    healed = dict.fromkeys(daily, 0)
    days = 0
    while days < command.days and len(resolution.events) < MAX_EVENTS and _pass_a_day(resolution):
        days += 1
        for patient, rolled in daily.items():
            if hit_points.real_change(resolution.character(patient), 1):
                points, _ = harm.roll_points(resolution, formula, f"rest of {patient}")
                rolled.append(points)
                healed[patient] += hit_points.real_change(resolution.character(patient), points)
                hit_points.heal(resolution, patient, points)

    _tell_the_time_once(resolution)
    for patient, rolled in daily.items():
        character = resolution.character(patient)
        if days and not character.wounds.dead:
            resolution.tell(Rested(patient, days, rolled, healed[patient], character.hp))


def _pass_a_day(resolution: Resolution) -> bool:
    tomorrow = resolution.clock + clock.DAY
    advance = resolution.game.handlers.commands.get(AdvanceClock, clock.advance)
    advance(resolution, AdvanceClock(clock.DAY))
    return resolution.clock == tomorrow


def _tell_the_time_once(resolution: Resolution) -> None:
    steps = [event for event in resolution.events if isinstance(event, ClockAdvanced)]
    others = [event for event in resolution.events if not isinstance(event, ClockAdvanced)]
    passed = resolution.clock - resolution.before.clock
    resolution.events = [clock.advanced(resolution, passed, steps[-1].waiting), *others]
