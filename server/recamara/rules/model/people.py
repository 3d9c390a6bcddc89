"""Someone whom the table has met."""

from recamara.rules.model.character import Stored
from recamara_protocol.base import Condition


class Person(Stored, frozen=True):
    """As they were last seen, under their character's id. It outlives that character.

    While the character is in sight, views show them as they are, and nothing here is kept up to date.
    """

    id: str
    name: str
    portrait: str | None = None
    condition: Condition = "fine"
    archived: bool = False
    case: str | None = None
    """The case that they were met in. Closing it is what archives them."""
