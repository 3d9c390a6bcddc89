"""The party's corkboard. These commands have no events, are in no log, and undo passes over them."""

from recamara_protocol.base import Id, PersonId
from recamara_protocol.board import BoardNumber, CardKind, CardText, Coordinate, Ends, LabelText, PinId, Position
from recamara_protocol.commands.base import Command, OwnerCommand


class Pin(OwnerCommand, frozen=True):
    """Put up a card for a shared `clue`, a met `person` or some `text`, under the id `pin`.

    If there is such a card already, it moves and nothing else changes. With `base`, it moves only if that is still its
    `x` and `y`. A new one goes on `board` or, if there is no such board, on the current one.
    """

    pin: PinId
    x: Coordinate
    y: Coordinate
    clue: Id | None = None
    person: PersonId | None = None
    text: CardText | None = None
    kind: CardKind = "theory"
    board: BoardNumber | None = None
    base: Position | None = None


class EditPin(OwnerCommand, frozen=True):
    """Change what is given of a written card. `base` is the text that the writer started from."""

    pin: PinId
    text: CardText | None = None
    base: CardText | None = None
    kind: CardKind | None = None
    done: bool | None = None


class Unpin(OwnerCommand, frozen=True):
    """Take a card down or, with `back`, put it back where it was, with its strings.

    With `base`, a written card comes down only if it still says that.
    """

    pin: PinId
    back: bool = False
    base: CardText | None = None


class Tie(OwnerCommand, frozen=True):
    """Join two cards of one board, or write on the string that joins them. `string` is the id for a new one."""

    ends: Ends
    text: LabelText | None = None
    base: LabelText | None = None
    string: Id | None = None


class Untie(OwnerCommand, frozen=True):
    """Cut the string between two cards, if there is one. With `base`, only if it still says that."""

    ends: Ends
    base: LabelText | None = None


class StartBoard(OwnerCommand, frozen=True):
    """Start a fresh board, unless the current one is bare or is a later one than `after`. The old ones stay."""

    after: BoardNumber | None = None


class DeleteBoard(Command, frozen=True):
    """Throw a board away for good, with its cards and strings."""

    board: BoardNumber


BoardCommand = Pin | EditPin | Unpin | Tie | Untie | StartBoard | DeleteBoard
