"""Whom the table has met."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import CharacterId, PersonId
from recamara_protocol.commands.base import Command


class Meet(Command, frozen=True):
    """Put characters in the players' case file, as they are now. It does not put them in sight."""

    characters: Annotated[list[CharacterId], Meta(min_length=1, max_length=50)]


class ForgetPerson(Command, frozen=True):
    """Take someone out of the players' case file. Each note on them stays with its author."""

    person: PersonId


PeopleCommand = Meet | ForgetPerson
