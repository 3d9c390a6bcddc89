"""The notes that players keep in their case file."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Output

MAX_NOTE_LENGTH = 2_000
NoteText = Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]


class NoteView(Output, frozen=True):
    """What `character` has noted, as plain text, about a `clue` or a `person`.

    The GM and the character's owners read it. Once `shared`, so does each player who knows of its subject, and
    `character` is empty if they cannot see the author. A note with neither subject is loose: its subject is gone.
    """

    id: str
    character: str
    text: str
    clue: str | None = None
    person: str | None = None
    shared: bool = False
