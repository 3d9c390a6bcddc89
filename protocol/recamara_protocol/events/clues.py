"""Clues, searches, and whom the table has met."""

from recamara_protocol.base import Who, Whom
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


class ClueShown(Event, frozen=True):
    """To be opened on the screens of whoever is told. With no `character`, that is everyone."""

    topic = "clues"
    clue: str
    title: str = ""
    character: Who | None = None


class NoteWritten(Event, frozen=True):
    """The note itself is only in the state, so that no log keeps what has been erased or made private."""

    topic = "clues"
    preparation = True
    character: Who
    erased: bool = False


class TracksCovered(Event, frozen=True):
    topic = "clues"
    character: Who
    talent: str
    text: str = ""


class ClueSaved(Event, frozen=True):
    """`asides` is how many were kept from players, and are in the GM's notes."""

    topic = "clues"
    preparation = True
    clue: str
    place: str
    title: str = ""
    asides: int = 0


class ClueDeleted(Event, frozen=True):
    topic = "clues"
    preparation = True
    clue: str
    place: str
    title: str = ""


class Met(Event, frozen=True):
    """They were introduced, or a player's note was the first that the table made of them."""

    topic = "clues"
    people: list[Whom]


class PersonForgotten(Event, frozen=True):
    topic = "clues"
    name: str


ClueEvent = (
    Searched
    | FoundNothing
    | ClueFound
    | ClueShared
    | ClueShown
    | NoteWritten
    | TracksCovered
    | ClueSaved
    | ClueDeleted
    | Met
    | PersonForgotten
)
