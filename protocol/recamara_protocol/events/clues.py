"""Clues and searches."""

from recamara_protocol.base import (
    Who,
)
from recamara_protocol.events.base import Event


class Searched(Event, frozen=True):
    topic = "clues"
    character: Who
    text: str


class FoundNothing(Event, frozen=True):
    topic = "clues"
    character: Who


class ClueFound(Event, frozen=True):
    topic = "clues"
    character: Who
    clue: str
    place: str
    text: str
    talent: str | None = None
    title: str = ""


class ClueShared(Event, frozen=True):
    topic = "clues"
    clue: str
    place: str
    text: str
    character: Who | None = None
    title: str = ""


class TracksCovered(Event, frozen=True):
    topic = "clues"
    character: Who
    talent: str
    text: str = ""


class ClueSaved(Event, frozen=True):
    topic = "clues"
    preparation = True
    clue: str
    place: str
    title: str = ""


class ClueDeleted(Event, frozen=True):
    topic = "clues"
    preparation = True
    clue: str
    place: str
    title: str = ""


ClueEvent = Searched | FoundNothing | ClueFound | ClueShared | TracksCovered | ClueSaved | ClueDeleted
