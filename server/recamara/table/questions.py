"""The queries that the rules answer. None of them changes anything."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import get_args

from msgspec.structs import replace

from recamara.rules.ammunition import counter
from recamara.rules.glossary import TRAITS
from recamara.rules.resolve import GAMES, odds
from recamara.rules.state import State
from recamara.table.audience import Viewer
from recamara.table.rights import authorise, authorise_query
from recamara_protocol.base import GameName, Manoeuvre
from recamara_protocol.events import AnyEvent
from recamara_protocol.queries import (
    Bin,
    DiceStatsResult,
    Forecast,
    ForecastResult,
    GunForecast,
    Odds,
    Result,
    Rulebook,
    RulebookResult,
)
from recamara_protocol.sheets import Settings

_BINS = 10


def consult(state: State, viewer: Viewer, query: Odds | Rulebook | Forecast) -> Result:
    authorise_query(viewer, query)
    result: Result
    match query:
        case Odds():
            authorise(state, viewer, query.command)
            result = odds(state, query.command, by_gm=viewer.role == "gm")
        case Rulebook():
            result = _rulebook(state.game)
        case Forecast():
            result = _forecast(state, query.shots)
    return replace(result, id=query.id)


def _rulebook(game: GameName) -> RulebookResult:
    book = GAMES[game].BOOK
    return RulebookResult(
        dice=[book.sides] * book.dice,
        features=book.features,
        attributes=book.attributes,
        skills=book.skills,
        traits={key: {"en": key.replace("_", " ").title(), "es": spanish} for key, spanish in TRAITS.items()},
        talents=book.talents,
        difficulties=book.difficulties,
        actions={action: cost for action, cost in book.actions.items() if action not in _HAVE_COMMANDS},
        manoeuvres=list(get_args(Manoeuvre)),
        bands=book.bands,
        presets=book.presets,
        default_settings=Settings(),
        topics={event.__struct_config__.tag: event.topic for event in get_args(AnyEvent)},
    )


_HAVE_COMMANDS = {"aim", "reload", "attack", "heal", *get_args(Manoeuvre)}
"""`act` takes these too, but would only spend the action: a page should offer the command that does the thing."""


def _forecast(state: State, shots: int) -> ForecastResult:
    settings = state.settings
    return ForecastResult(
        [
            GunForecast(
                character.id, weapon.id, [counter.chance_dry_within(n + 1, weapon, settings) for n in range(shots)]
            )
            for character in state.characters.values()
            for weapon in character.weapons
            if counter.mode(weapon, settings) == "narrative"
        ]
    )


def dice_stats(game: GameName, rolls: Iterable[list[int]]) -> DiceStatsResult:
    """A d100 goes by tens, and 3d10 by each total."""
    book = GAMES[game].BOOK
    possible = Counter(map(sum, product(range(1, book.sides + 1), repeat=book.dice)))
    seen = Counter(map(sum, rolls))
    width = book.sides // _BINS
    bins = []
    for low in range(min(possible), max(possible) + 1, width):
        totals = range(low, low + width)
        share = sum(possible[total] for total in totals) / possible.total()
        bins.append(Bin(low, totals[-1], sum(seen[total] for total in totals), share * seen.total()))
    return DiceStatsResult(seen.total(), bins)
