"""The healing at the end of each day of a rest (H27)."""

from collections import Counter

from recamara.rules.combat import harm, hit_points
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.prompts import Resting
from recamara_protocol.events import Rested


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
        # A patient may have been deleted while the clock waited.
        for patient in filter(None, map(resolution.find, resting.characters)):
            rolled = self._daily.setdefault(patient.id, [])
            if hit_points.real_change(patient, 1):
                points, _ = harm.roll_points(resolution, formula, f"rest of {patient.id}")
                rolled.append(points)
                self._healed[patient.id] += hit_points.real_change(patient, points)
                hit_points.heal(resolution, patient.id, points)

    def report(self) -> None:
        for patient, rolled in self._daily.items():
            character = self._resolution.character(patient)
            if not character.wounds.dead:
                self._resolution.tell(Rested(patient, self._days, rolled, self._healed[patient], character.hp))
