"""A connection that has been let in at a table."""

from dataclasses import dataclass, field

from recamara.gateway.sockets.socket_writer import SocketWriter
from recamara.table import Viewer
from recamara_protocol.base import Topic


@dataclass(slots=True, eq=False)
class Member:
    """`viewer` alone decides its rights, whatever its link could have had.

    `at_host` says that it is on the server's own computer. Until it has been sent its welcome and its replay, live
    entries wait in `held`. `welcome` is the one that it is still downloading, with its `seq`, and `upload` what
    has come of the picture that it is sending. `export_part` is the next of the export that it is fetching.
    """

    writer: SocketWriter
    viewer: Viewer
    link: str
    topics: frozenset[Topic] | None
    at_host: bool = False
    welcome: tuple[int, bytes] | None = None
    held: list[bytes] | None = None
    follows_presence: bool = False
    upload: bytes = b""
    export_part: int | None = None
    sender: str = field(init=False)
    """The scope of its request ids."""

    def __post_init__(self) -> None:
        self.sender = f"{self.viewer.role}:{self.viewer.user or ''}"
