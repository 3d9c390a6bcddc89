"""What happens to a gun's ammunition."""

from recamara_protocol.base import Who
from recamara_protocol.events.base import Event


class WeaponEvent(Event, frozen=True):
    topic = "ammo"
    character: Who
    weapon: str
    weapon_name: str


class AmmoMarked(WeaponEvent, frozen=True):
    """For those who see the counter."""

    marks: int
    needed: int
    dry: bool
    last_magazine: bool


class AmmoRolled(WeaponEvent, frozen=True):
    """For the GM: the separate pair of `ammo_dice = "secret"`."""

    faces: list[int]


class CounterSet(WeaponEvent, frozen=True):
    """For those who see the counter: the GM corrected it."""


class RanDry(WeaponEvent, frozen=True):
    """The character has noticed. `out`, for those who see the weapon, says that there is no magazine left."""

    out: bool = False


class Clicked(WeaponEvent, frozen=True):
    """The character pulled the trigger of a gun that was dry. `out` is as in `ran_dry`."""

    out: bool = False


class Reloaded(WeaponEvent, frozen=True):
    pass


class Resupplied(WeaponEvent, frozen=True):
    pass


class LastMagazine(WeaponEvent, frozen=True):
    """The call: "¡Último cargador!"."""


AmmunitionEvent = AmmoMarked | AmmoRolled | CounterSet | RanDry | Clicked | Reloaded | Resupplied | LastMagazine
