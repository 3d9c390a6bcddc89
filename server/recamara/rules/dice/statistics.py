"""A table's rolls against what fair dice would give."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from recamara_protocol.queries import Bin, DiceStatsResult

_BINS = 10


def compare(dice: int, sides: int, rolls: Iterable[list[int]]) -> DiceStatsResult:
    """A d100 goes by tens, and 3d10 by each total."""
    possible = Counter(map(sum, product(range(1, sides + 1), repeat=dice)))
    seen = Counter(map(sum, rolls))
    width = max(1, sides // _BINS)
    bins = []
    for low in range(min(possible), max(possible) + 1, width):
        totals = range(low, low + width)
        share = sum(possible[total] for total in totals) / possible.total()
        bins.append(Bin(low, totals[-1], sum(seen[total] for total in totals), share * seen.total()))
    return DiceStatsResult(seen.total(), bins)
