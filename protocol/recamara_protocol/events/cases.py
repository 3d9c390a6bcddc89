"""Preparing and closing cases, of which only the GM is told."""

from recamara_protocol.base import Who
from recamara_protocol.events.base import Event


class CaseSaved(Event, frozen=True):
    topic = "clues"
    preparation = True
    case: str
    title: str


class CaseImported(Event, frozen=True):
    """`people` and `clues` are how many its file has."""

    topic = "clues"
    preparation = True
    case: str
    title: str
    created: bool
    people: int
    clues: int


class CaseDeleted(Event, frozen=True):
    topic = "clues"
    preparation = True
    case: str
    title: str


class CaseClosed(Event, frozen=True):
    topic = "clues"
    case: str
    title: str


class CaseReopened(Event, frozen=True):
    topic = "clues"
    case: str
    title: str


class PlaceSaved(Event, frozen=True):
    """`asides` is how many were taken out of its title, and are in the GM's notes."""

    topic = "clues"
    preparation = True
    place: str
    title: str
    asides: int = 0


class PlaceDeleted(Event, frozen=True):
    topic = "clues"
    preparation = True
    place: str
    title: str


class SceneSet(Event, frozen=True):
    """The party is at a `place`, or at none."""

    topic = "clues"
    place: str | None = None
    title: str = ""


class Archived(Event, frozen=True):
    """Characters and clues were put away, or brought `back`."""

    preparation = True
    characters: list[Who] = []
    clues: list[str] = []
    back: bool = False


CaseEvent = (
    CaseSaved | CaseImported | CaseDeleted | CaseClosed | CaseReopened | PlaceSaved | PlaceDeleted | SceneSet | Archived
)
