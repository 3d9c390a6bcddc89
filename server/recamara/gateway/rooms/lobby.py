"""Who gets in, and which tables are in memory: those with someone connected, and the last few large ones."""

import asyncio
import sqlite3
from weakref import WeakValueDictionary

from msgspec import UNSET
from websockets.frames import CloseCode

from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.room import Room
from recamara.gateway.rooms.services import Services
from recamara.gateway.sockets.socket_writer import SocketWriter
from recamara.rules.model.state import filled_collections
from recamara.storage.damage import UNREADABLE, note_damage
from recamara.storage.links import Grant, count_revocations, find_grant, standing_links, was_revoked
from recamara.storage.states import read_state
from recamara.storage.tables import TableRow, find_table
from recamara.table import State, Viewer
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Hello

WATCH_SECONDS = 0.25
LARGE = 1_000
"""A state of this many objects takes long enough to read that it is kept, in case its only page is just reloading."""
MOST_KEPT = 4


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[int, Room] = {}
        self._kept: dict[tuple[int, str, int], State] = {}
        """By the table's key, epoch and seq, so that a table changed meanwhile is read again. The latest is last."""
        self.closing = False
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._revocations = count_revocations(services.store.db)

    async def admit(self, writer: SocketWriter, table_id: str, hello: Hello, *, at_host: bool) -> tuple[Room, Member]:
        store = self.services.store
        grant = _grant(store.db, table_id, hello)
        topics = None if hello.topics is None else frozenset(hello.topics)
        member = Member(writer, _viewer(grant, hello), grant.link, topics, at_host)
        # Rooms are made only under this lock, so no command can change a table while it is being read.
        async with self._opening.setdefault(table_id, asyncio.Lock()):
            room = None
            while True:
                # Again after each wait, in which the link may have been revoked or the table restored.
                key = _grant(store.db, table_id, hello).table_key
                room = self.rooms.get(key, room)
                if room and room.key == key:
                    room.enter(member)
                    self.rooms[key] = room
                    return room, member
                room = Room(self.services, *await store.read(lambda db: self._read_table(db, table_id, hello)))

    def release(self, room: Room, member: Member) -> None:
        """A member leaves only between its commands, so an empty room has nothing on its way to the disk."""
        try:
            room.leave(member)
        finally:
            if not room.members:
                del self.rooms[room.key]
                self._keep(room)

    def _keep(self, room: Room) -> None:
        if sum(map(len, filled_collections(room.state).values())) >= LARGE:
            others = [(version, state) for version, state in self._kept.items() if version[0] != room.key]
            self._kept = dict([*others, ((room.key, room.epoch, room.seq), room.state)][-MOST_KEPT:])

    def _read_table(self, db: sqlite3.Connection, table_id: str, hello: Hello) -> tuple[TableRow, State]:
        _grant(db, table_id, hello)  # The table may have been deleted since it was last checked.
        table = find_table(db, table_id)
        try:
            return table, self._kept.get((table.key, table.epoch, table.seq)) or read_state(db, table.key, table.game)
        except UNREADABLE:
            note_damage(self.services.store.data, [table.key])
            problem = "The table is damaged. Give `recamara restore` the latest good backup."
            raise Refusal("storage_failed", problem, cause="table_damaged") from None

    async def watch(self) -> None:
        """Notice what table commands do to the data from another process."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                self.enforce_revocations()
            except sqlite3.Error as error:
                self.services.log.error("links not checked", error=str(error))

    def enforce_revocations(self) -> None:
        db = self.services.store.db
        revocations = count_revocations(db)
        if revocations == self._revocations:
            return
        standing = standing_links(db)
        self._revocations = revocations
        for room in self.rooms.values():
            for member in room.members:
                table_key = standing.get((room.id, member.link))
                if table_key is None:
                    member.writer.turn_away(_revoked())
                elif table_key != room.key:
                    member.writer.close(CloseCode.SERVICE_RESTART, "the table has been restored")

    async def close(self) -> None:
        """Let the commands in flight finish and be answered, then say goodbye."""
        self.closing = True
        await asyncio.gather(*map(_empty, list(self.rooms.values())))


async def _empty(room: Room) -> None:
    async with room.turn:
        goodbyes = [member.writer.close(CloseCode.GOING_AWAY, "the server is stopping") for member in room.members]
    await asyncio.gather(*goodbyes)


def _grant(db: sqlite3.Connection, table_id: str, hello: Hello) -> Grant:
    if grant := find_grant(db, table_id, hello.token):
        return grant
    # Only a token that once opened this table is told more, so a stranger learns nothing.
    if was_revoked(db, table_id, hello.token):
        raise _revoked()
    raise Refusal("unauthorized", "This link does not open that table. Ask the GM for a new one.")


def _revoked() -> Refusal:
    return Refusal("unauthorized", "This link has been revoked. Ask the GM for a new one.", cause="revoked")


def _viewer(grant: Grant, hello: Hello) -> Viewer:
    if hello.as_user is UNSET and hello.as_role is UNSET:
        return Viewer(grant.role, grant.user)
    if grant.role != "gm":
        field = "as_role" if hello.as_user is UNSET else "as_user"
        raise Refusal("forbidden", f"Only a GM's token can use `{field}`.", field=field)
    return Viewer("observer", None) if hello.as_user is UNSET else Viewer("player", hello.as_user)
