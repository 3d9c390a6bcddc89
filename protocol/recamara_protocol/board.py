"""The party's corkboard as it is shown, which is the same for everyone."""

from typing import Annotated, Literal

from msgspec import Meta

from recamara_protocol.base import Output

MAX_CARD_LENGTH = 1_000
MAX_LABEL_LENGTH = 200

CardKind = Literal["theory", "question", "place"]
CardText = Annotated[str, Meta(max_length=MAX_CARD_LENGTH)]
LabelText = Annotated[str, Meta(max_length=MAX_LABEL_LENGTH)]
PinId = Annotated[str, Meta(min_length=1, max_length=200)]
"""Long enough to be made from the id of a clue or a person."""
Ends = Annotated[list[PinId], Meta(min_length=2, max_length=2)]
Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]
Position = Annotated[list[Coordinate], Meta(min_length=2, max_length=2)]
BoardNumber = Annotated[int, Meta(ge=1, le=1_000_000)]


class BoardView(Output, frozen=True):
    """The one with the highest `number` is the current one. Until the party starts a second, only board 1 exists."""

    id: str
    number: int


class PinView(Output, frozen=True):
    """A card, pinned at `x` and `y` by the middle of its top edge. One that is `down` has been taken off its board.

    A `clue`'s has its `title`, its first `picture` and the start of its `text`. A `person`'s has their name as its
    `title` and their face. Any other was written by the party, and has a `kind`.
    """

    id: str
    board: int
    x: float
    y: float
    clue: str | None = None
    person: str | None = None
    title: str = ""
    text: str = ""
    picture: str | None = None
    kind: CardKind | None = None
    done: bool = False
    down: bool = False


class StringView(Output, frozen=True):
    """It stays while either of its `ends` is down, and is not drawn."""

    id: str
    ends: list[str]
    text: str = ""
