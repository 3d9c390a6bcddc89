"""What is remembered from one evening of play to the next."""

from recamara.rules.model.character import Stored

LATEST = "latest"


class Evening(Stored, frozen=True):
    """The last to have ended. `met` are all those whom the table had met by then."""

    id: str
    number: int = 0
    met: list[str] = []
