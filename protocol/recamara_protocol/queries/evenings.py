"""What an evening came to, and what a rest would cost."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Condition, Id, Name, Output, Peril, Seq
from recamara_protocol.commands import Days
from recamara_protocol.queries.base import Query, Result


class Recap(Query, frozen=True):
    """The evening that entry `seq` ended, as the asker was told it or, with `public`, as the whole table was.

    The GM may ask for it as one `user` was.
    """

    for_players = True
    seq: Seq
    public: bool = False
    user: Id | None = None


class RecapLine(Output, frozen=True):
    """Something that the GM narrated. Only the GM's own recap says whom it was `to`, or has an `aside`."""

    text: str
    to: list[str] = []
    aside: bool = False


class RecapClue(Output, frozen=True):
    title: str
    place: str
    text: str
    found_by: list[str]


class RecapFight(Output, frozen=True):
    """`clicks` are those who pulled the trigger of a dry gun, and `fallen` those who went down or died."""

    people: list[str]
    rounds: int
    shots: int
    clicks: list[str]
    fallen: list[str]


class RecapContest(Output, frozen=True):
    """One that was won: the `quarry` was `caught`, or got away."""

    pursuer: str
    quarry: str
    caught: bool


class RecapHurt(Output, frozen=True):
    """`condition` is the last that the evening put them in, if it changed at all."""

    name: str
    lost: int
    condition: Condition | None = None


class RecapResult(Result, frozen=True):
    """People are given by name. It is not `complete` if the evening had too many entries or `lines`."""

    number: int
    at: str
    clock: int
    calendar: int | None
    met: list[str]
    clues: list[RecapClue]
    fights: list[RecapFight]
    hurt: list[RecapHurt]
    complete: bool
    lines: list[RecapLine] = []
    contests: list[RecapContest] = []


class PreviewRest(Query, frozen=True):
    """Who would die, or might, while that many days pass, with the `characters` healed as in `rest`."""

    days: Days
    characters: Annotated[list[CharacterId], Meta(max_length=20)] = []
    healing: Name | None = None


class AtRisk(Output, frozen=True):
    """`chance` is that of dying of `peril`, from 0 to 1, unless they are treated first."""

    character: str
    peril: Peril
    chance: float


class PreviewRestResult(Result, frozen=True):
    at_risk: list[AtRisk]


EveningQuery = Recap | PreviewRest
