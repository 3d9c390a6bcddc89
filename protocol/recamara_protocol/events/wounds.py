"""Wounds, their treatment, and harm that goes unnoticed."""

from typing import Literal

from recamara_protocol.base import Condition, Location, Peril, Severity, Who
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


class WoundTaken(Event, frozen=True):
    """The hit before it has left a located wound. Its `effects` and `bleeds_every` are as in the wound's view."""

    topic = "wounds"
    character: Who
    location: Location
    severity: Severity
    effects: list[str] = []
    bleeds_every: int | None = None


class Bled(Event, frozen=True):
    topic = "wounds"
    character: Who
    amount: int
    hp: int


class WoundTreated(Event, frozen=True):
    """The GM has stopped a located wound bleeding, or `removed` it."""

    topic = "wounds"
    character: Who
    location: Location
    removed: bool = False


class HpUnnoticed(Event, frozen=True):
    """For the GM: the true hit points have moved by `amount`, and the character does not know it."""

    topic = "wounds"
    character: Who
    amount: int
    true_hp: int
    dice: list[Thrown] = []


class HarmNoticed(Event, frozen=True):
    """The character finds that they have `amount` hit points fewer than they thought. `hp` is as in `wounded`."""

    topic = "wounds"
    character: Who
    amount: int
    hp: int | None = None


WoundEvent = (
    Harmed
    | Wounded
    | HpAdjusted
    | ConditionChanged
    | KnockedOut
    | Woke
    | Aided
    | Treated
    | Spared
    | WoundsSet
    | WoundTaken
    | Bled
    | WoundTreated
    | HpUnnoticed
    | HarmNoticed
)
