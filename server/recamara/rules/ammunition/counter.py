"""One gun's count, and what dice, reloading and the GM do to it."""

from functools import lru_cache
from itertools import product
from math import comb

from msgspec.structs import replace

from recamara.rules.model.character import Ammo, Weapon
from recamara_protocol.base import AmmoStatus
from recamara_protocol.sheets import AmmoMode, Settings


def mode(weapon: Weapon, settings: Settings) -> AmmoMode:
    """A weapon with no capacity is not tracked (A15)."""
    return settings.ammo if weapon.capacity else "off"


def marks_needed(weapon: Weapon) -> int:
    """1 mark for a capacity up to 15, 2 up to 50, and 3 above (A2)."""
    capacity = weapon.capacity or 0
    return 1 if capacity <= 15 else 2 if capacity <= 50 else 3


def marks_left(weapon: Weapon) -> int:
    """How many more will empty a loaded gun. After an edit it may have enough already: then the next does (A15)."""
    return max(1, marks_needed(weapon) - weapon.ammo.marks)


def rounds_left(weapon: Weapon) -> int:
    return max(0, (weapon.capacity or 0) - weapon.ammo.rounds_spent)


def status(weapon: Weapon, settings: Settings) -> AmmoStatus:
    """What the character knows, which is all that a refusal may depend on."""
    match mode(weapon, settings):
        case "narrative":
            return weapon.ammo.status
        case "counted":
            return "ready" if rounds_left(weapon) else "empty"
        case "off":
            return "ready"


def as_known(weapon: Weapon) -> Weapon:
    """Without its hidden counter."""
    return replace(weapon, ammo=replace(weapon.ammo, marks=0, dry=False, last_magazine=False))


def dry_unnoticed(weapon: Weapon, settings: Settings) -> bool:
    return weapon.ammo.dry and weapon.ammo.status == "ready" and mode(weapon, settings) == "narrative"


def earns_mark(quality: list[int], threshold: int) -> bool:
    """The quality dice reach the threshold, hit or miss (A1, A12)."""
    return sum(quality) >= threshold


def marked(weapon: Weapon, *, doubles: bool) -> Ammo:
    """The last mark runs the gun dry (A2), and any mark rolled on doubles makes it the last magazine (A8)."""
    ammo = weapon.ammo
    marks = ammo.marks + 1
    return replace(ammo, marks=marks, dry=marks >= marks_needed(weapon), last_magazine=ammo.last_magazine or doubles)


def noticed(ammo: Ammo) -> Ammo:
    """A dry gun is `empty` to the character who notices, or `out` on its last magazine (A8)."""
    return replace(ammo, status="out" if ammo.last_magazine else "empty")


def corrected(ammo: Ammo, *, marks: int, dry: bool, last_magazine: bool) -> Ammo:
    """The GM's word. A character who knew that the gun was dry knows how it stands now; no other finds out."""
    fixed = Ammo(marks, dry, last_magazine, "ready", ammo.announced and last_magazine, ammo.rounds_spent)
    return noticed(fixed) if dry and ammo.status != "ready" else fixed


def chances_dry(shots: int, weapon: Weapon, settings: Settings) -> list[float]:
    """The chance of a narrative gun being dry after each of its next shots. One known to be empty is reloaded first."""
    ammo = weapon.ammo
    if ammo.dry and ammo.status != "empty":
        return [1.0] * shots
    to_go = marks_needed(weapon) if ammo.dry else marks_left(weapon)
    return list(_chances_of_marks(to_go, shots, settings.high_threshold))


@lru_cache(maxsize=256)
def _chances_of_marks(to_go: int, shots: int, threshold: int) -> tuple[float, ...]:
    """Of at least `to_go` marks by each shot. A table's guns share a few of these curves, so they are kept."""
    marking = sum(earns_mark(list(pair), threshold) for pair in product(range(1, 11), repeat=2))

    def ways(fired: int) -> int:
        return sum(comb(fired, n) * marking**n * (100 - marking) ** (fired - n) for n in range(to_go, fired + 1))

    return tuple(ways(fired) / 100**fired for fired in range(1, shots + 1))
