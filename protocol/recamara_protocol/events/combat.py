"""Attacks, actions and turns."""

from typing import Literal

from recamara_protocol.base import Band, Burst, Cost, Defence, Manoeuvre, Who
from recamara_protocol.events.base import Event


class Shot(Event, frozen=True):
    """A shot was fired; its `rolled` follows."""

    topic = "combat"
    character: Who
    weapon: str
    weapon_name: str
    target: Who | None = None
    also: list[Who] = []
    distance: float | None = None
    band: Band | None = None
    burst: Burst | None = None
    distances: dict[Who, float] = {}


class BulletFired(Event, frozen=True):
    """One bullet of a burst in which each has its own roll, which follows. The first is `number` 1."""

    topic = "combat"
    character: Who
    number: int
    target: Who | None = None


class StrikeDeclared(Event, frozen=True):
    """A melee attack waits for its defence."""

    topic = "combat"
    character: Who
    target: Who | None = None
    weapon_name: str | None = None
    manoeuvre: Manoeuvre | None = None


class Struck(Event, frozen=True):
    """How a melee attack ended; it follows the rolls."""

    topic = "combat"
    character: Who
    defence: Defence
    hit: bool
    target: Who | None = None
    weapon_name: str | None = None
    manoeuvre: Manoeuvre | None = None


class Aimed(Event, frozen=True):
    topic = "combat"
    character: Who
    target: Who | None = None


class Acted(Event, frozen=True):
    topic = "combat"
    character: Who
    action: str
    cost: Cost | None = None
    text: str = ""


class SituationSet(Event, frozen=True):
    """`presets` is the whole situation, as it now is."""

    topic = "combat"
    character: Who
    presets: list[str]


class Released(Event, frozen=True):
    topic = "combat"
    character: Who


class Warned(Event, frozen=True):
    """With `enforce = "warn"`, the action went ahead despite the refusal `code`."""

    topic = "combat"
    character: Who
    code: str


class WeaponMoved(Event, frozen=True):
    topic = "combat"
    character: Who
    weapon_name: str
    how: Literal["dropped", "picked_up", "given"]
    target: Who | None = None


class EncounterStarted(Event, frozen=True):
    topic = "combat"
    order: list[Who]
    surprised: list[Who] = []


class EncounterReordered(Event, frozen=True):
    topic = "combat"
    order: list[Who]


class EncounterEnded(Event, frozen=True):
    topic = "combat"


class Joined(Event, frozen=True):
    topic = "combat"
    character: Who


class Left(Event, frozen=True):
    topic = "combat"
    character: Who


class RoundStarted(Event, frozen=True):
    topic = "combat"
    round: int


class TurnStarted(Event, frozen=True):
    """`rewound` when the GM stepped back to it."""

    topic = "combat"
    character: Who
    round: int
    rewound: bool = False


CombatEvent = (
    Shot
    | StrikeDeclared
    | Struck
    | Aimed
    | Acted
    | SituationSet
    | Released
    | Warned
    | WeaponMoved
    | EncounterStarted
    | EncounterReordered
    | EncounterEnded
    | Joined
    | Left
    | RoundStarted
    | TurnStarted
    | BulletFired
)
