"""Harm that comes from no attack or goes unnoticed, and wounds on a body."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Faces, Line, Name, Points, Seq
from recamara_protocol.commands.base import Command


class Harm(Command, frozen=True):
    """Roll `damage` for each character. Those who pass a roll of `resist` take `resisted_damage`, or else nothing.

    `modifier`, `untrained` and `rolls` are for the resisting rolls, and `text` says what did the harm.
    `unnoticed` harm is the GM's secret, in a game that has it.
    """

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]
    damage: Name
    resist: Name | None = None
    resisted_damage: Name | None = None
    modifier: Points = 0
    untrained: Name | None = None
    rolls: Annotated[dict[CharacterId, Faces], Meta(max_length=50)] = {}
    text: Line = ""
    unnoticed: bool = False


class RevealHarm(Command, frozen=True):
    """Have a character find out the harm that they have taken unnoticed."""

    character: CharacterId


class TreatWound(Command, frozen=True):
    """Stop a located wound bleeding or, with `remove`, take it away with its effects. No points come back."""

    character: CharacterId
    wound: Seq
    remove: bool = False


HarmCommand = Harm | RevealHarm | TreatWound
