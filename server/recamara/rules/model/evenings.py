"""What is remembered from one evening to the next, and a rest that is being considered between them."""

from msgspec import Struct

from recamara.rules.dice.formula import Chances
from recamara.rules.model.character import Stored

LATEST = "latest"


class Evening(Stored, frozen=True):
    """The last to have ended. `met` are all those whom the table had met by then."""

    id: str
    number: int = 0
    met: list[str] = []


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
