"""A contest: a tail or a chase, played as opposed checks that move a gap."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Faces, Id, Name, Points
from recamara_protocol.commands.base import Command


class StartContest(Command, frozen=True):
    """`character` is after `opponent`, and wins at a gap of 0. The opponent wins at a gap of `length`.

    The `gap` starts halfway unless given, and `opponent_trait` defaults to `trait`.
    """

    character: CharacterId
    trait: Name
    opponent: CharacterId
    opponent_trait: Name | None = None
    length: Annotated[int, Meta(ge=2, le=10)] = 4
    gap: Annotated[int, Meta(ge=1, le=9)] | None = None


class RollContest(Command, frozen=True):
    """Roll both sides, and move the gap one step in favour of the winner."""

    contest: Id
    modifier: Points = 0
    opponent_modifier: Points = 0
    roll: Faces | None = None
    opponent_roll: Faces | None = None


class EndContest(Command, frozen=True):
    """Take a contest off the table, won or not."""

    contest: Id


ContestCommand = StartContest | RollContest | EndContest
