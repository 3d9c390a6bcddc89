"""The party's corkboards, with their cards and strings."""

from recamara.rules.model.character import Stored
from recamara_protocol.board import CardKind


class Board(Stored, frozen=True):
    """Its id is its number. The first is not stored until there is a second."""

    id: str


class Card(Stored, frozen=True):
    """It is a `clue`'s, a `person`'s, or a written one with its `kind` and `text`."""

    id: str
    board: int
    x: float
    y: float
    clue: str | None = None
    person: str | None = None
    text: str = ""
    kind: CardKind | None = None
    done: bool = False
    down: int = 0
    """0 while it is up. Of those taken down from a board, the latest has the highest."""


class String(Stored, frozen=True):
    id: str
    board: int
    ends: list[str]
    text: str = ""
