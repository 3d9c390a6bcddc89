"""Wounds and their treatment."""

from typing import Literal

from recamara_protocol.base import (
    Condition,
    Location,
    Peril,
    Who,
)
from recamara_protocol.events.base import Event, Modifier, Thrown


class Harmed(Event, frozen=True):
    """Harm has caught these characters. Each one's `rolled`, if they resist, and `wounded` follow.

    `damage`, the formula, is for the GM, and so is the whole event if it is `unnoticed`.
    """

    topic = "wounds"
    characters: list[Who]
    text: str = ""
    damage: str | None = None
    unnoticed: bool = False


class Wounded(Event, frozen=True):
    """Damage from an attack by `source`, or from harm. `hp`, what is left, is for the GM and the owners.

    The faces of `dice` and the `parts` add up to `amount`. The parts are kept from players if no one owns `source`.
    `supplied` says that the dice were thrown by hand.
    """

    topic = "wounds"
    character: Who
    amount: int
    source: Who | None = None
    dice: list[Thrown] = []
    location: Location | None = None
    hp: int | None = None
    parts: list[Modifier] = []
    supplied: bool = False


class HpAdjusted(Event, frozen=True):
    """`amount` is how far the hit points really moved, and `dice` those of a formula."""

    topic = "wounds"
    character: Who
    amount: int
    hp: int
    dice: list[Thrown] = []


class ConditionChanged(Event, frozen=True):
    topic = "wounds"
    character: Who
    condition: Condition
    peril: Peril | None = None


class KnockedOut(Event, frozen=True):
    """For the GM: how long a dying character stays unconscious."""

    topic = "wounds"
    character: Who
    minutes: int


class Woke(Event, frozen=True):
    topic = "wounds"
    character: Who


class Aided(Event, frozen=True):
    """What came of first aid or medicine: the target was `saved` from death, `healed` some points, or neither.

    `stanched` says that one of their located wounds has stopped bleeding.
    """

    topic = "wounds"
    character: Who
    kind: Literal["first_aid", "medicine"]
    target: Who | None = None
    saved: bool = False
    healed: int = 0
    dice: list[Thrown] = []
    stanched: bool = False


class Treated(Event, frozen=True):
    """Medical treatment or, with the `peril` of `no_first_aid`, first aid that came in time."""

    topic = "wounds"
    character: Who
    peril: Peril | None = None


class Spared(Event, frozen=True):
    topic = "wounds"
    character: Who


class WoundsSet(Event, frozen=True):
    topic = "wounds"
    character: Who


WoundEvent = Harmed | Wounded | HpAdjusted | ConditionChanged | KnockedOut | Woke | Aided | Treated | Spared | WoundsSet
