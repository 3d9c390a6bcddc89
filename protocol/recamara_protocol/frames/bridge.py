"""How Foundry GM tabs agree on one bridge. These frames are internal, and not part of the public protocol."""

from typing import Annotated

from msgspec import Meta

from recamara_protocol.base import Id, Input, Name, Seq, snake_case
from recamara_protocol.frames import ServerFrame


class BridgeInput(Input, frozen=True, tag_field="type", tag=snake_case):
    pass


class BridgeStand(BridgeInput, frozen=True):
    """Stand as a candidate for `world`, or update its `users` (names by id).

    A table belongs to the first world that stands. Any other gets `wrong_world`, unless it says `take_over`.
    """

    world: Name
    users: Annotated[dict[Id, Name], Meta(max_length=500)] = {}
    take_over: bool = False


class BridgePong(BridgeInput, frozen=True):
    term: Seq


class BridgeResign(BridgeInput, frozen=True):
    """Stop being a candidate, and give up the term."""


class BridgeTerm(ServerFrame, frozen=True):
    """Answers a stand, and reaches every candidate when the bridge changes.

    Terms rise, across restarts and restores too. A holder that was too slow is a candidate again once it pongs.
    """

    term: int
    yours: bool


class BridgePing(ServerFrame, frozen=True):
    term: int


AnyBridgeInput = BridgeStand | BridgePong | BridgeResign
