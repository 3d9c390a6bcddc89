"""A rest that is only being considered, as the rules of wounds need to know it."""

from msgspec import Struct

from recamara.rules.dice.formula import Chances


class Convalescence(Struct, frozen=True):
    """`day_ends` are minutes on the clock, and `healed` what a patient may have regained before each of them.

    Totals that would make every patient whole are left out.
    """

    day_ends: list[int]
    patients: list[str]
    healed: list[Chances]

    def short_of(self, character_id: str, points: int) -> list[float]:
        """For each day, the chance that the character spends it without having regained that many points."""
        if character_id not in self.patients:
            return [1.0] * len(self.day_ends)
        return [sum(chance for total, chance in totals.items() if total < points) for totals in self.healed]
