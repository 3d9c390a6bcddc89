"""A character that a player is making. It is no part of the cast until the GM approves it."""

from recamara.rules.model.character import Stored
from recamara_protocol.creation import CreationMethod, CreationRoll, CreationStep
from recamara_protocol.sheets import SheetChanges

MAX_CREATIONS = 50
MAX_FRESH_STARTS = 10


class Creation(Stored, frozen=True):
    """`id` is its player's user, so that nobody makes two at once. The fields are those of `CreationView`."""

    id: str
    method: CreationMethod
    step: CreationStep
    sheet: SheetChanges = SheetChanges()
    rolls: list[CreationRoll] = []
    profession: str | None = None
    placed: dict[str, int] = {}
    spent: dict[str, dict[str, int]] = {}
    picked: list[str] = []
    abandoned: list[dict[str, int]] = []
    note: str | None = None

    @property
    def attributes(self) -> dict[str, int]:
        return self.sheet.attributes or {}
