"""Attacks and actions."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import (
    Band,
    Burst,
    CharacterId,
    Cost,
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


CombatCommand = Shoot | Strike | Aim | Act | SetSituation | Release
