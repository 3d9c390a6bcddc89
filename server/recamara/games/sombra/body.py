"""What is kept of a character's wounds."""

from recamara.rules.model.character import Stored
from recamara_protocol.base import Location, Severity


class Wound(Stored, frozen=True):
    """`rounds_bled` have passed since it last cost a point, and `rounds_stunned` are still to pass."""

    id: int
    location: Location
    severity: Severity
    points: int
    bleeding: bool = False
    rounds_bled: int = 0
    rounds_stunned: int = 0


class Body(Stored, frozen=True):
    wound_points: int = 0
    """The second tally of S13. The first, of blows, is the hit points lost."""
    wounds: list[Wound] = []
    last_id: int = 0
    wakes_at: int | None = None
    """The minute on the game clock at which a knock-out ends."""
    rounds_out: int = 0
    """The rounds spent knocked out that do not yet make a minute."""
    last_round: int = 0
    """The latest round of this encounter to have been counted, so that stepping back counts none twice."""
