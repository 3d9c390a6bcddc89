"""The making of characters, and their improvement."""

from typing import Literal

from recamara_protocol.base import Who
from recamara_protocol.creation import CreationRoll
from recamara_protocol.events.base import Event
from recamara_protocol.events.table import FieldChange

CreationAct = Literal[
    "started",
    "restarted",
    "profession",
    "skills",
    "points",
    "talents",
    "completed",
    "submitted",
    "returned",
    "discarded",
]


class CreationChanged(Event, frozen=True):
    """For the GM's log: the player follows it in their state.

    `profession` is the one just chosen. `text` is the name submitted, or the note that it was sent back with.
    """

    preparation = True
    user: str
    how: CreationAct
    rolls: list[CreationRoll] = []
    profession: str | None = None
    text: str = ""


class CreationApproved(Event, frozen=True):
    character: Who


class ImprovementGranted(Event, frozen=True):
    """`level` is the one reached, if it rose. The rest are what was added."""

    character: Who
    level: int | None = None
    experience: int = 0
    skill_points: int = 0
    attribute_points: int = 0
    talents: int = 0


class Improved(Event, frozen=True):
    character: Who
    changes: list[FieldChange] = []


CreationEvent = CreationChanged | CreationApproved | ImprovementGranted | Improved
