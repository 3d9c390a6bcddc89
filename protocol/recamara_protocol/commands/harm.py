"""Harm that comes from no attack."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Faces, Line, Name, Points
from recamara_protocol.commands.base import Command


class Harm(Command, frozen=True):
    """Roll `damage` for each character. Those who pass a roll of `resist` take `resisted_damage`, or else nothing.

    `modifier`, `untrained` and `rolls` are for the resisting rolls, and `text` says what did the harm.
    """

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]
    damage: Name
    resist: Name | None = None
    resisted_damage: Name | None = None
    modifier: Points = 0
    untrained: Name | None = None
    rolls: Annotated[dict[CharacterId, Faces], Meta(max_length=50)] = {}
    text: Line = ""


HarmCommand = Harm
