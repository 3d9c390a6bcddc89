"""The notes that players keep in their case file."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Output

NoteText = Annotated[str, Meta(max_length=2_000)]


class NoteView(Output, frozen=True):
    """What `character` has noted, as plain text, about a `clue` or a `person`.

    The GM and the character's owners read it. Once `shared`, so does whoever has that clue or sees that person.
    """

    id: str
    character: str
    text: str
    clue: str | None = None
    person: str | None = None
    shared: bool = False
