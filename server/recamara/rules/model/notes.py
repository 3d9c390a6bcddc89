"""A player's note, which belongs to their character."""

from recamara.rules.model.character import Stored


class Note(Stored, frozen=True):
    """It is about either a `clue` or a `person`, and a character has one at most about each."""

    id: str
    character: str
    text: str
    clue: str | None = None
    person: str | None = None
    shared: bool = False
    by_gm: bool = False
