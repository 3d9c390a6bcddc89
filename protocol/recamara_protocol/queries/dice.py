"""Chances: of a roll, of a gun running dry, and of the dice thrown so far."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Output
from recamara_protocol.commands import RollCommand, Shoot, Strike
from recamara_protocol.events import Modifier
from recamara_protocol.queries.base import Query, Result


class Odds(Query, frozen=True):
    """The exact chances of a command, which the asker must be allowed to give."""

    for_players = True
    command: RollCommand


class BulletOdds(Output, frozen=True):
    """The chance that one bullet of a burst hits, if it is fired."""

    modifiers: list[Modifier]
    success: float
    target: str | None = None


class OddsResult(Result, frozen=True):
    """Chances run from 0 to 1. `refusal` is the code that the command would get unless forced.

    For the GM only: `win` and `lose` against a known defence or opponent, `defences` (the chance of a hit for
    each one possible), `runs_dry` for this shot, and `click` if there will be no roll. In a group check
    `success` and `critical` take in the helpers, and `target` does not. `forceable`, that `force` gets past the
    refusal, is for the GM too, and so is `reveals`: the hidden characters whom the roll's modifiers will give away.

    With `bullets`, `success` and `critical` are of at least one. Only the GM's allow for the gun running dry.
    """

    trait: str
    target: int
    modifiers: list[Modifier]
    success: float
    critical: float
    untrained: str | None = None
    refusal: str | None = None
    win: float | None = None
    lose: float | None = None
    defences: dict[str, float] = {}
    runs_dry: float | None = None
    click: bool = False
    forceable: bool = False
    reveals: list[str] = []
    bullets: list[BulletOdds] = []


class TargetOdds(Query, frozen=True):
    """The chance that each of several attacks hits: usually one attacker's, at everyone in a fight."""

    for_players = True
    attacks: Annotated[list[Shoot | Strike], Meta(max_length=50)]


class Chance(Output, frozen=True):
    """`hit` is the `win` of that attack's `odds` if it has one, and else its `success`."""

    hit: float
    refusal: str | None = None


class TargetOddsResult(Result, frozen=True):
    """In the order of `attacks`."""

    chances: list[Chance]


class Forecast(Query, frozen=True):
    """Each tracked gun's chance of running dry over the next `shots`."""

    shots: Annotated[int, Meta(ge=1, le=50)] = 12


class GunForecast(Output, frozen=True):
    """`dry_by[n]` is the chance that the gun is dry after n + 1 more shots."""

    character: str
    weapon: str
    dry_by: list[float]


class ForecastResult(Result, frozen=True):
    guns: list[GunForecast]


class DiceStats(Query, frozen=True):
    """The table's latest rolls against what fair dice would give."""


class Bin(Output, frozen=True):
    """Rolls that totalled from `low` to `high`."""

    low: int
    high: int
    count: int
    expected: float


class DiceStatsResult(Result, frozen=True):
    rolls: int
    bins: list[Bin]


DiceQuery = Odds | TargetOdds | Forecast | DiceStats
