"""A table in memory, with those connected to it: one command at a time, on disk before anyone hears of it."""

import asyncio
from collections import Counter
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from recamara.gateway.bridge import Election
from recamara.gateway.member import Member
from recamara.gateway.peer import pack
from recamara.gateway.services import Services
from recamara.storage.database import now
from recamara.storage.journal import Addition, EntryRow, find_request, read_past
from recamara.storage.links import list_links
from recamara.storage.states import object_rows
from recamara.storage.tables import TableRow
from recamara.table import Past, Played, State, narrow, play
from recamara_protocol.commands import AnyCommand, Repeat, Undo
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Entry, Ok, Presence, Seat
from recamara_protocol.views import Changes

_NO_CHANGES = Changes()
_encode = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class Room:
    def __init__(self, services: Services, table: TableRow, state: State) -> None:
        self.services = services
        self.key = table.key
        self.id = table.id
        self.name = table.name
        self.epoch = table.epoch
        self.seq = table.seq
        self.state = state
        self.members: list[Member] = []
        self.turn = asyncio.Lock()
        self.election = Election(services, table, self.announce_presence)

    def enter(self, member: Member) -> None:
        limits = self.services.limits
        # The GM has seats of their own, so that no crowd can lock them out.
        crowded = len(self.members) >= limits.table_connections and member.viewer.role != "gm"
        if crowded or sum(other.viewer == member.viewer for other in self.members) >= limits.seat_connections:
            raise Refusal("too_many", "There are too many connections to this table. Close some tabs.")
        self.members.append(member)

    def leave(self, member: Member) -> None:
        self.members.remove(member)
        self.election.withdraw(member)
        self.announce_presence()

    async def submit(self, member: Member, command: AnyCommand) -> None:
        """Play a command, or answer a repeat of one. A resend waits its turn, and so finds the first on disk."""
        store, sender, digest = self.services.store, member.sender, _digest(command)
        async with self.turn:
            if member.peer.dismissed:
                return
            if earlier := find_request(store.db, self.key, sender, command.id):
                if earlier[1] != digest:
                    raise Refusal("id_reused", "That id has been used for a different command.", field="id")
                member.peer.send(pack(Ok(command.id, earlier[0])))
                return
            if command.confirm:
                raise Refusal("stale", "That command never arrived, and has not been carried out.")

            played = play(self.state, member.viewer, command, self.services.roller, self._past(command))
            entry = EntryRow(self.seq + 1, now(), sender, command.id, digest, played.status, _encode(played.record))
            await store.append(Addition(self.key, entry, object_rows(self.key, played.after), played.marks))
            self.state, self.seq = played.state, entry.seq
            self._broadcast(played, entry, member)

    def _past(self, command: AnyCommand) -> Past | None:
        if not isinstance(command, Undo | Repeat):
            return None
        found = read_past(self.services.store.db, self.key, command.seq if isinstance(command, Repeat) else None)
        return found[0] if found else None

    def _broadcast(self, played: Played, entry: EntryRow, sender: Member) -> None:
        """Encode each distinct view once. The sender's `ok` shares a write with its entry."""
        views: dict[object, bytes] = {}
        for member in self.members:
            story, changes = played.record.stories.of(member.viewer), played.changes.of(member.viewer)
            view = (id(story), id(changes), member.topics)
            packed = views.get(view)
            if packed is None:
                told = story if member.topics is None else narrow(story, member.topics)
                frame = Entry(entry.seq, entry.at, told.events, told.names, changes or _NO_CHANGES)
                packed = views[view] = pack(frame) if told.events or changes else b""
            if member is sender:
                member.peer.send(packed + pack(Ok(entry.request, entry.seq)))
            elif member.held is not None:
                member.held.append(packed)
            elif packed:
                member.peer.send(packed)

    def announce_presence(self) -> None:
        if followers := [member for member in self.members if member.follows_presence]:
            packed = pack(self.presence())
            for member in followers:
                member.peer.send(packed)

    def presence(self) -> Presence:
        seats = Counter((member.viewer.role, member.viewer.user) for member in self.members)
        links = list_links(self.services.store.db, self.key)
        return Presence(
            seats=[Seat(role, user, count) for (role, user), count in seats.items()],
            users={link.user: link.label or link.user for link in links if link.user} | self.election.users,
            bridge=self.election.holder is not None,
        )


def _digest(command: AnyCommand) -> str:
    """The same for the same command, whatever the order of its keys and whether or not it says `confirm`."""
    body = replace(command, confirm=False) if command.confirm else command
    return blake2b(_encode_sorted(body), digest_size=12).hexdigest()
