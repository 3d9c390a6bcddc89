"""A table in memory, with those connected to it: one command at a time, on disk before anyone hears of it."""

import asyncio
from collections import Counter
from functools import partial
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from recamara.gateway.rooms.bridge import Election
from recamara.gateway.rooms.entry_frames import EntryFrames
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.services import Services
from recamara.gateway.sockets.packing import pack
from recamara.gateway.sockets.socket_writer import make_room
from recamara.storage.database import now
from recamara.storage.journal import Addition, EntryRow, find_request, read_command, read_past
from recamara.storage.links import list_links
from recamara.storage.pictures import uploaded_by
from recamara.storage.states import object_rows
from recamara.storage.tables import TableRow
from recamara.table import Past, State, Viewer, play
from recamara.table.shortlist import Shortlist
from recamara.table.views import pictures_shown
from recamara_protocol.commands import (
    Act,
    AdjustHp,
    Aim,
    AnyCommand,
    Check,
    EditCharacter,
    Reload,
    Repeat,
    Resupply,
    Shoot,
    Strike,
    Undo,
)
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.frames import Ok, Presence, Seat
from recamara_protocol.pictures import picture_ids

_encode = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode

_BRIEF = frozenset([Act, AdjustHp, Aim, Check, Reload, Resupply, Shoot, Strike])
"""The everyday commands, which touch few characters. They are played on the event loop, since handing one to a thread
costs about as much as playing it, unless there are more than `_FEW` connections, or a prompt: settling one can
let the clock run on for everyone. The end of a turn is not among them, since at the end of a round everyone bleeds."""
_FEW = 30

_Outcome = tuple[Shortlist, Addition, EntryFrames, list[bytes]]


class Room:
    def __init__(self, services: Services, table: TableRow, state: State) -> None:
        self.services = services
        self.key = table.key
        self.id = table.id
        self.name = table.name
        self.epoch = table.epoch
        self.seq = table.seq
        self.state = state
        self.shortlist = Shortlist.of(state)
        self.members: list[Member] = []
        """Replaced and never changed, so a command can tell whether anyone has come or gone while it was written."""
        self.turn = asyncio.Lock()
        self.large_answer = asyncio.Lock()
        self.consulting = asyncio.Lock()
        self.exporting = asyncio.Lock()
        self.election = Election(services, table, self.announce_presence)

    def enter(self, member: Member) -> None:
        limits = self.services.limits
        # The GM is not counted against the table's limit, so that no crowd can lock them out.
        crowded = len(self.members) >= limits.table_connections and member.viewer.role != "gm"
        if crowded or sum(other.viewer == member.viewer for other in self.members) >= limits.seat_connections:
            raise Refusal("too_many", "There are too many connections to this table. Close some tabs.")
        self.members = [*self.members, member]

    async def room_to_download(self) -> None:
        """Await this before making a large answer, so that clients who never read theirs cannot fill the memory."""
        await make_room(lambda: (member.writer for member in self.members), self.services.limits.table_download_bytes)

    def leave(self, member: Member) -> None:
        self.members = [other for other in self.members if other is not member]
        self.election.withdraw(member)
        self.announce_presence()

    async def require_sight(self, viewer: Viewer, pictures: set[str]) -> None:
        """A player may neither fetch a picture that they have not been shown, nor make it their portrait.

        It never looks up a picture that is another's, so not even the time taken tells the hidden from the missing.
        """
        if viewer.role == "gm":
            return
        unseen = pictures - await self.services.aside(partial(pictures_shown, self.state, viewer))
        if unseen and viewer.role == "player":
            unseen -= await self.services.store.read(lambda db: uploaded_by(db, self.key, viewer.user or ""))
        if unseen:
            raise unknown_picture()

    async def submit(self, member: Member, command: AnyCommand) -> None:
        """Play a command, or give a resend of one the same answer as before.

        A resend always fails, at the latest when the journal refuses its id as a duplicate. So the id is looked up
        only after a failure, which saves every new command a query. The lock ensures that the first is on disk by then.
        """
        await self.turn.acquire()
        try:
            if member.writer.dismissed:
                return
            if command.confirm:
                raise Refusal("stale", "That command never arrived, and has not been carried out.")
            if member.viewer.role == "player" and (pictures := _pictures_named(command)):
                await self.require_sight(member.viewer, pictures)
            listening = self.members
            if type(command) in _BRIEF and len(listening) <= _FEW and not self.state.prompts:
                shortlist, addition, frames, packed = self._play(member, command, None, listening)
            else:
                shortlist, addition, frames, packed = await self._play_aside(member, command, listening)
            await self.services.store.append(addition)
        except Exception:
            if not self._answer_resend(member, command):
                raise
        else:
            self.state, self.shortlist, self.seq = shortlist.state, shortlist, addition.entry.seq
            if self.members is not listening:
                packed = frames.for_each(self.members)
            self._broadcast(packed, member, pack(Ok(command.id, self.seq)))
        finally:
            self.turn.release()

    def _answer_resend(self, member: Member, command: AnyCommand) -> bool:
        earlier = find_request(self.services.store.db, self.key, member.sender, command.id)
        if earlier is None:
            return False
        seq, digest = earlier
        if (digest or _digest(read_command(self.services.store.db, self.key, seq))) != _digest(command):
            raise Refusal("id_reused", "That id has been used for a different command.", field="id")
        member.writer.send(pack(Ok(command.id, seq)))
        return True

    def _play(self, member: Member, command: AnyCommand, past: Past | None, listening: list[Member]) -> _Outcome:
        played = play(self.state, member.viewer, command, self.services.roller, past, self.shortlist)
        record = _encode(played.record)
        digest = "" if type(command) in _BRIEF else _digest(command)
        entry = EntryRow(self.seq + 1, now(), member.sender, command.id, digest, played.status, record)
        addition = Addition(self.key, entry, object_rows(self.key, played.after), played.marks)
        frames = EntryFrames(entry.seq, entry.at, played)
        return played.changes.shortlist, addition, frames, frames.for_each(listening)

    async def _play_aside(self, member: Member, command: AnyCommand, listening: list[Member]) -> _Outcome:
        """The state is immutable, and is replaced only under the lock that the caller holds."""
        found = None
        if isinstance(command, Undo | Repeat):
            seq = command.seq if isinstance(command, Repeat) else None
            found = await self.services.store.read(lambda db: read_past(db, self.key, seq, self.state))
        return await self.services.aside(partial(self._play, member, command, found[0] if found else None, listening))

    def _broadcast(self, frames: list[bytes], sender: Member, ok: bytes) -> None:
        for member, packed in zip(self.members, frames, strict=True):
            if member is sender:
                member.writer.send(packed + ok)
            elif member.held is not None:
                member.held.append(packed)
            elif packed:
                member.writer.send(packed)

    def announce_presence(self) -> None:
        if followers := [member for member in self.members if member.follows_presence]:
            packed = pack(self.presence())
            for member in followers:
                member.writer.send(packed)

    def presence(self) -> Presence:
        links = list_links(self.services.store.db, self.key)
        # Foundry's bridge and "View as" watch with the GM's link, and are nobody else.
        watching = {link.id for link in links if link.role == "observer"}
        people = (each.viewer for each in self.members if each.viewer.role != "observer" or each.link in watching)
        seats = Counter((viewer.role, viewer.user) for viewer in people)
        return Presence(
            seats=[Seat(role, user, count) for (role, user), count in seats.items()],
            users={link.user: link.label or link.user for link in links if link.user} | self.election.users,
            bridge=self.election.holder is not None,
            damaged=self.key in self.services.damaged,
        )


def _digest(command: AnyCommand) -> str:
    """The same for the same command, whatever the order of its keys and whether or not it says `confirm`."""
    body = replace(command, confirm=False) if command.confirm else command
    return blake2b(_encode_sorted(body), digest_size=12).hexdigest()


def _pictures_named(command: AnyCommand) -> set[str]:
    """In whichever field, so that a new command needs no declaration. An edit's `base` is never stored."""
    written = replace(command, base=None) if isinstance(command, EditCharacter) else command
    return picture_ids(_encode(written).decode())


def unknown_picture() -> Refusal:
    return invalid("picture", "unknown_picture", "there is no such picture")
