"""Evenings: the GM's own lines, ending one, the date, and rest."""

import datetime
from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, Name, Text
from recamara_protocol.commands.base import Command

Days = Annotated[int, Meta(ge=1, le=90)]


class Narrate(Command, frozen=True):
    """A line of plain text for the log and the recap: the whole table's, or only those `characters`'.

    With the number of an `evening` that has ended, it goes in that one's recap instead.
    """

    text: Text
    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=20)] | None = None
    evening: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class EndEvening(Command, frozen=True):
    """Mark the end of an evening's play, which each audience can then ask the `recap` of."""


class SetDate(Command, frozen=True):
    """Say what date it is now in the story, or with `null` go back to counting days. No time passes.

    `minute` is the time of day, from midnight. Without it, that stays as it is.
    """

    date: datetime.date | None
    minute: Annotated[int, Meta(ge=0, le=24 * 60 - 1)] | None = None


class Rest(Command, frozen=True):
    """Move the clock on by `days`, and heal each of the `characters` by the formula `healing` at the end of each.

    With `reload`, they first load the guns that they know to be empty, resupplied if need be.
    """

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=20)]
    days: Days
    healing: Name
    reload: bool = False


EveningCommand = Narrate | EndEvening | SetDate | Rest
