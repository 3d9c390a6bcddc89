"""Wounds on a body, and harm that goes unnoticed."""

from recamara_protocol.base import Location, Severity, Who
from recamara_protocol.events.base import Event, Thrown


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


BodyEvent = WoundTaken | Bled | WoundTreated | HpUnnoticed | HarmNoticed
