"""Whom the table has met."""

from recamara_protocol.base import Whom
from recamara_protocol.events.base import Event


class Met(Event, frozen=True):
    """They were introduced, or a player's note was the first that the table made of them."""

    topic = "clues"
    people: list[Whom]


class PersonForgotten(Event, frozen=True):
    topic = "clues"
    name: str


PeopleEvent = Met | PersonForgotten
