"""Encounters and their turns."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import (
    CharacterId,
    CharacterIds,
    Count,
)
from recamara_protocol.commands.base import Command


class StartEncounter(Command, frozen=True):
    """Put characters in initiative order and begin round 1, having first revealed or hidden some."""

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=500)]
    surprised: CharacterIds = []
    reveal: CharacterIds = []
    hide: CharacterIds = []


class JoinEncounter(Command, frozen=True):
    """Slot latecomers in by initiative, without moving the current turn, having first revealed or hidden some."""

    characters: CharacterIds
    surprised: CharacterIds = []
    reveal: CharacterIds = []
    hide: CharacterIds = []


class LeaveEncounter(Command, frozen=True):
    """Take a character out of the order."""

    character: CharacterId


class ReorderEncounter(Command, frozen=True):
    """Give the same combatants another order. The turn goes to the first who has not finished one this round."""

    order: CharacterIds


class NextTurn(Command, frozen=True):
    """End the current turn, which its owner may do. `stale` if `round` or `current` is no longer so."""

    for_players = True
    round: Count | None = None
    current: CharacterId | UnsetType | None = UNSET


class PreviousTurn(Command, frozen=True):
    """Step back one turn. Nothing is taken back, and spent actions stay spent."""

    round: Count | None = None
    current: CharacterId | UnsetType | None = UNSET


class ChangeRound(Command, frozen=True):
    """End every turn left in `round` or, with `back`, step back out of it. `stale` if it is not the current one."""

    round: Count
    back: bool = False


class EndEncounter(Command, frozen=True):
    """End the encounter."""


EncounterCommand = (
    StartEncounter
    | JoinEncounter
    | LeaveEncounter
    | ReorderEncounter
    | NextTurn
    | PreviousTurn
    | ChangeRound
    | EndEncounter
)
