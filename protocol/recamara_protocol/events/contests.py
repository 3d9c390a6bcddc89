"""A contest, in which `character` is after `target`. Only those who see both are told of it."""

from recamara_protocol.base import Who
from recamara_protocol.events.base import Event


class ContestStarted(Event, frozen=True):
    topic = "rolls"
    character: Who
    target: Who
    gap: int
    length: int


class ContestMoved(Event, frozen=True):
    """`step` is what the round added to the `gap`: -1, 0 or 1."""

    topic = "rolls"
    character: Who
    target: Who
    gap: int
    length: int
    step: int


class ContestEnded(Event, frozen=True):
    """With no `winner`, it was called off."""

    topic = "rolls"
    character: Who
    target: Who
    winner: Who | None = None


class ContestCleared(Event, frozen=True):
    """One that had been won was taken off the table."""

    topic = "rolls"
    preparation = True
    character: Who
    target: Who


ContestEvent = ContestStarted | ContestMoved | ContestEnded | ContestCleared
