"""Preparing and closing cases, of which only the GM is told."""

from recamara_protocol.base import Who
from recamara_protocol.events.base import Event


class CaseSaved(Event, frozen=True):
    topic = "clues"
    case: str
    title: str


class CaseDeleted(Event, frozen=True):
    topic = "clues"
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
    topic = "clues"
    place: str
    title: str


class PlaceDeleted(Event, frozen=True):
    topic = "clues"
    place: str
    title: str


class Archived(Event, frozen=True):
    """Characters and clues were put away, or brought `back`."""

    characters: list[Who] = []
    clues: list[str] = []
    back: bool = False


CaseEvent = CaseSaved | CaseDeleted | CaseClosed | CaseReopened | PlaceSaved | PlaceDeleted | Archived
