"""The frames around commands and events: the greeting, entries and replies."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from recamara_protocol.base import Id, Input, Output, Role, Seq, Topic, snake_case
from recamara_protocol.events import AnyEvent
from recamara_protocol.views import ArchiveView, Changes, StateView

Topics = Annotated[list[Topic], Meta(max_length=20)]


class Hello(Input, frozen=True, tag_field="type", tag="hello"):
    """The client's first frame. A GM token may take one player's place, or an observer's."""

    protocol: int
    token: Annotated[str, Meta(max_length=200)]
    as_user: Id | UnsetType = UNSET
    as_role: Literal["observer"] | UnsetType = UNSET
    epoch: Id | None = None
    since: Seq | None = None
    topics: Topics | None = None


class ServerFrame(Output, frozen=True, tag_field="type", tag=snake_case):
    pass


class Welcome(ServerFrame, frozen=True):
    """`table` is the table's name, as it was typed. `version` is the server's, such as `0.2.0`."""

    protocol: int
    role: Role
    user: str | None
    epoch: str
    seq: int
    table: str
    state: StateView
    version: str


class Entry(ServerFrame, frozen=True):
    """One command's outcome. `names` has the names, at the time, of the characters in its events.

    A replayed entry, or one from `history`, has no `changes` and says if it has been `undone` since.
    `archive` is what it changed in what is put away.
    """

    seq: int
    at: str
    events: list[AnyEvent]
    names: dict[str, str] = {}
    changes: Changes | None = None
    replay: bool = False
    undone: bool = False
    archive: ArchiveView | None = None


class Ok(ServerFrame, frozen=True):
    id: str
    seq: int


class Error(ServerFrame, frozen=True):
    """`character` is whom it is about. `forceable` tells the GM that the command would get past it with `force`."""

    code: str
    message: str
    id: str | None = None
    field: str | None = None
    cause: str | None = None
    value: str | None = None
    character: str | None = None
    forceable: bool = False


class CaughtUp(ServerFrame, frozen=True):
    seq: int
    complete: bool


class Seat(Output, frozen=True):
    role: Role
    user: str | None
    connections: int


class Presence(ServerFrame, frozen=True):
    """For a GM who sent `follow_presence`: who is connected.

    `users` has the name of every known user by id, from links and from Foundry; `bridge` says whether a
    Foundry world is connected. `damaged` says that part of the stored table cannot be read: see `repair_table`.
    """

    seats: list[Seat]
    users: dict[str, str]
    bridge: bool
    damaged: bool = False
