"""How near the table is to its limits."""

from typing import Literal

from recamara_protocol.base import Output
from recamara_protocol.queries.base import Query, Result

Counted = Literal[
    "characters",
    "cases",
    "places",
    "clues",
    "people",
    "notes",
    "boards",
    "pins",
    "strings",
    "armoury",
    "links",
    "pictures",
    "players_pictures",
]


class Fill(Output, frozen=True):
    """`used` of `most`, counting only what is `in_play` or else the archive too. Pictures are in bytes.

    Notes are counted for each `character`.
    """

    what: Counted
    used: int
    most: int
    in_play: bool = False
    character: str | None = None


class Capacity(Query, frozen=True):
    """Each limit that a table can grow into over the years."""


class CapacityResult(Result, frozen=True):
    fills: list[Fill]
