"""Connections, links, copies of the table, and the computer that serves it."""

from typing import Literal

from recamara_protocol.base import Id, Name, Output, Role, Seq
from recamara_protocol.queries.base import Query, Result


class Ping(Query, frozen=True):
    """Answered with an empty result: the way for a browser to tell a quiet link from a dead one."""

    for_players = True


class FollowPresence(Query, frozen=True):
    """Answered with an empty result; a `presence` frame follows now, and whenever it changes."""


class Link(Output, frozen=True):
    """A token's public side. `current` marks the one that this connection used."""

    id: str
    role: Role
    user: str | None
    label: str
    created: str
    current: bool = False


class ListLinks(Query, frozen=True):
    """The table's links, without their tokens."""


class ListLinksResult(Result, frozen=True):
    links: list[Link]


class CreateLink(Query, frozen=True):
    """Make a token. A player's needs a `user`. `origin` is where the asker reached the server."""

    role: Role
    user: Id | None = None
    label: Name | None = None
    origin: Name | None = None


class CreateLinkResult(Result, frozen=True):
    """The only time that `token` is shown. `qr` is `url` as rows of 0 and 1, without a margin.

    `local_only` warns that `url` works on the server's own computer and nowhere else.
    """

    link: Link
    token: str
    url: str
    qr: list[str]
    local_only: bool


class RevokeLink(Query, frozen=True):
    """Cancel a token and close its sockets. Answered with an empty result."""

    link: Id


class ExportTable(Query, frozen=True):
    """The whole table as a file, without its tokens.

    Ask for `part` 0, 1, 2 and so on, while there is `more`. Without `part`, a small file comes whole.
    """

    part: Seq | None = None


class ExportTableResult(Result, frozen=True):
    """`data` is the next bytes of the file, in base64, and may be empty. `progress` runs from 0 to 1."""

    filename: str
    data: str
    more: bool = False
    progress: float = 1


class LastBackup(Query, frozen=True):
    """When the server's data was last backed up."""


class LastBackupResult(Result, frozen=True):
    """`at` is in UTC, or null if there is no backup yet. `failed` says that the server's latest attempt did.

    `automatic` is false if the server makes none by itself. A server with a public URL does not tell its `folder`.
    """

    at: str | None
    failed: bool
    automatic: bool
    folder: str | None


class RepairTable(Query, frozen=True):
    """Check the table and, after a safety copy, set aside what cannot be read. The state stays as it is."""


class RepairTableResult(Result, frozen=True):
    """What was set aside: `entries` by seq, and how many `pictures` and `links`.

    `copy` names the safety copy, in the folder of backups. Unless the table was `repaired`, nothing has changed.
    While it is `working`, ask again.
    """

    outcome: Literal["working", "sound", "repaired", "beyond_repair"]
    entries: list[int]
    pictures: int
    links: int
    copy: str | None


FoundryInstall = Literal["installed", "not_installed", "not_found"]
"""Whether a Foundry on the server's computer has Recámara's system. `not_found` means that there is no Foundry."""


class NetworkAddress(Output, frozen=True):
    """One of the computer's addresses. It is not `likely` to serve a phone if it is public, a VPN's or Docker's."""

    address: str
    adapter: str
    likely: bool


class Phones(Output, frozen=True):
    """`address` and `url` are where phones can join, or null while they cannot. The best of `addresses` is first."""

    address: str | None
    url: str | None
    addresses: list[NetworkAddress]


class Host(Query, frozen=True):
    """About the computer that the server runs on."""


class HostResult(Result, frozen=True):
    """Both are null unless the asker is at that computer and the server was started by `recamara` alone."""

    foundry: FoundryInstall | None
    phones: Phones | None


class SetPhones(Query, frozen=True):
    """Let phones on the network join, at `address` or else the likeliest one, or stop and disconnect them."""

    on: bool
    address: Name | None = None


class SetPhonesResult(Result, frozen=True):
    phones: Phones


HostingQuery = (
    Ping
    | FollowPresence
    | ListLinks
    | CreateLink
    | RevokeLink
    | ExportTable
    | LastBackup
    | RepairTable
    | Host
    | SetPhones
)
