"""Attacks and actions, and the encounters that put them in turns."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import (
    Band,
    Burst,
    CharacterId,
    CharacterIds,
    Cost,
    Count,
    DamageFaces,
    Faces,
    Id,
    Line,
    Manoeuvre,
    Metres,
    Name,
    Points,
)
from recamara_protocol.commands.base import Command, Few, OwnerCommand, Presets

Distances = Annotated[dict[CharacterId, Metres], Meta(max_length=3)]


class Shoot(OwnerCommand, frozen=True):
    """Fire at a `distance` in metres or in a `band`. `also` names further targets of the same shot.

    `distances` has the metres to each of those. One left out is at the range of the first target.
    No situation counts on the line of a preset in `ignoring`.
    In a game that rolls for each bullet of a burst, `rolls` has the faces thrown elsewhere, a list for each.
    """

    weapon: Id
    target: CharacterId | None = None
    also: Annotated[list[CharacterId], Meta(max_length=3)] = []
    bystanders: Few = []
    distance: Metres | None = None
    band: Band | None = None
    in_sight: bool = True
    presets: Presets = []
    burst: Burst | None = None
    modifier: Points = 0
    trait: Name | None = None
    untrained: Name | None = None
    physical: bool | None = None
    roll: Faces | None = None
    damage_roll: DamageFaces | None = None
    rolls: Annotated[list[Faces], Meta(max_length=100)] = []
    distances: Distances = {}
    ignoring: Presets = []


class Strike(OwnerCommand, frozen=True):
    """Attack in melee. Opens a `defence` prompt, unless the target has a standing defence or is senseless."""

    target: CharacterId
    weapon: Id | None = None
    manoeuvre: Manoeuvre | None = None
    modifier: Points = 0
    trait: Name | None = None
    untrained: Name | None = None
    physical: bool | None = None
    roll: Faces | None = None
    damage_roll: DamageFaces | None = None


class Aim(OwnerCommand, frozen=True):
    """Take aim for the next shot at `target`."""

    target: CharacterId


class Act(OwnerCommand, frozen=True):
    """Spend an action on something with no other effect. The GM gives a `cost` for one that is not listed."""

    action: Name
    cost: Cost | None = None
    text: Line = ""


class SetSituation(OwnerCommand, frozen=True):
    """Set the presets that stay on `character`, and on those in `also`, and go into every shot at them.

    With `lines`, only those lines of presets are replaced, and the lines of `presets` themselves.
    """

    presets: Presets
    also: Few = []
    lines: Presets = []


class Release(Command, frozen=True):
    """Clear the manoeuvres recorded on a character."""

    character: CharacterId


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


CombatCommand = (
    Shoot
    | Strike
    | Aim
    | Act
    | SetSituation
    | Release
    | StartEncounter
    | JoinEncounter
    | LeaveEncounter
    | ReorderEncounter
    | NextTurn
    | PreviousTurn
    | ChangeRound
    | EndEncounter
)
