"""One socket's life: the hello, the greeting, then one request after another."""

import sqlite3
from asyncio import sleep, timeout
from collections.abc import Awaitable
from functools import partial
from importlib.metadata import version
from time import perf_counter

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from recamara.gateway.rooms.history import read_replay
from recamara.gateway.rooms.lobby import Lobby
from recamara.gateway.rooms.member import Member
from recamara.gateway.rooms.queries import answer
from recamara.gateway.rooms.room import Room
from recamara.gateway.sockets.connection import Connection
from recamara.gateway.sockets.decoding import LARGE_FRAME, ClientFrame, decode_frame, decode_hello, request_id
from recamara.gateway.sockets.limits import Allowance
from recamara.gateway.sockets.packing import pack, pack_in_parts, pack_refusal
from recamara.gateway.sockets.socket_writer import SocketWriter
from recamara.table import Viewer, state_view
from recamara_protocol.base import PROTOCOL
from recamara_protocol.commands import Command
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import CaughtUp, Hello, Welcome
from recamara_protocol.frames.bridge import AnyBridgeInput, BridgeInput, BridgePong, BridgeStand
from recamara_protocol.queries import Ping

_UNLOGGED = frozenset([Ping, BridgePong])


async def attend(lobby: Lobby, connection: Connection, table_id: str, *, at_host: bool) -> None:
    services = lobby.services
    writer = SocketWriter(connection, services.limits, services.outbox)
    try:
        hello = await _hear_hello(connection, services.limits.hello_seconds)
        if lobby.closing:
            writer.close(CloseCode.GOING_AWAY)
        else:
            await Session(lobby, *await lobby.admit(writer, table_id, hello, at_host=at_host)).run(connection, hello)
    except ConnectionClosed:
        pass
    except TimeoutError:
        # No error frame: a client takes a refused hello as final, and this may only be a slow network.
        writer.close(CloseCode.POLICY_VIOLATION, "no hello in time")
    except Exception as error:
        refusal = _as_refusal(error, lobby, table_id)
        # The path is a stranger's text, and could be a link pasted in the wrong place, so it is not logged.
        services.log.info("turned away", code=refusal.code, address=str(connection.remote_address))
        writer.turn_away(refusal)
    await writer.close()


async def _hear_hello(connection: Connection, seconds: float) -> Hello:
    async with timeout(seconds):
        return decode_hello(await connection.recv(decode=False))


class Session:
    __slots__ = ("_bytes", "_lobby", "_log", "_member", "_requests", "_room")

    def __init__(self, lobby: Lobby, room: Room, member: Member) -> None:
        self._lobby = lobby
        self._room = room
        self._member = member
        self._requests = Allowance(room.services.rate_limit)
        self._bytes = Allowance(room.services.limits.bytes_a_second if room.services.rate_limit else 0)
        self._log = room.services.log.bind(table=room.id, role=member.viewer.role, user=member.viewer.user)

    async def run(self, connection: Connection, hello: Hello) -> None:
        writer = self._member.writer
        connection.limit_frames(2 * self._room.services.limits.frame_bytes)
        try:
            self._log.info("joined")
            await greet(self._room, self._member, hello)
            while True:
                data = await connection.recv(decode=False)
                if debt := self._bytes.borrow(len(data)):
                    await sleep(debt)
                # A dismissed client is still read from, or its reply to the goodbye would never be reached.
                if not writer.dismissed and not self._lobby.closing:
                    await self._handle(data)
                del data  # An idle connection must not keep a large frame alive.
        finally:
            self._log.info("dropped for not reading" if writer.dropped else "left")
            self._lobby.release(self._room, self._member)

    async def _handle(self, data: bytes) -> None:
        if not self._requests.take():
            refusal = Refusal("rate_limited", f"More than {self._requests.rate:g} requests a second. Slow down.")
            self._member.writer.send(pack_refusal(refusal, request_id(data)))
            await sleep(0)
            return
        started, frame, outcome = perf_counter(), None, "ok"
        try:
            services, role = self._room.services, self._member.viewer.role
            if len(data) > LARGE_FRAME:
                frame = await services.aside(partial(decode_frame, data, services.limits, role))
            else:
                frame = decode_frame(data, services.limits, role)
            await self._dispatch(frame)
        except Exception as error:
            refusal = _as_refusal(error, self._lobby, self._room.id)
            self._member.writer.send(pack_refusal(refusal, request_id(data)))
            outcome = refusal.code
            # Frames already received come without a pause, so a flood of bad ones must give way by itself.
            await sleep(0)
        if type(frame) not in _UNLOGGED:
            command = frame.__struct_config__.tag if frame else None
            duration = int((perf_counter() - started) * 10_000) / 10
            self._log.info("request", command=command, outcome=outcome, duration_ms=duration)

    def _dispatch(self, frame: ClientFrame) -> Awaitable[None]:
        if isinstance(frame, Command):
            return self._room.submit(self._member, frame)
        if isinstance(frame, BridgeInput):
            return self._bridge_input(frame)
        return answer(self._lobby, self._room, self._member, frame)

    async def _bridge_input(self, frame: AnyBridgeInput) -> None:
        election, member = self._room.election, self._member
        if member.viewer.role != "gm":
            raise Refusal("forbidden", "Only the GM can be the bridge.")
        if isinstance(frame, BridgeStand):
            async with self._room.turn:
                await election.stand(member, frame)
        elif isinstance(frame, BridgePong):
            election.pong(member, frame.term)
        else:
            election.withdraw(member)


def _as_refusal(error: Exception, lobby: Lobby, table_id: str) -> Refusal:
    """The details of a fault go to the log and never to the client: they may quote what is hidden."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, sqlite3.Error):
        lobby.services.log.error("storage failed", table=table_id, error=str(error))
        return Refusal("storage_failed", "The server could not use its disk, which may be full. Nothing has changed.")
    lobby.services.log.error("internal error", table=table_id, exc_info=error)
    return Refusal("internal_error", "The server hit a bug. Nothing has changed, and its log has the details.")


VERSION = version("recamara")


async def greet(room: Room, member: Member, hello: Hello) -> None:
    member.held = []
    async with room.large_answer:
        await room.room_to_download()
        # Entries so far are in the state. Nothing is awaited between here and reading it, so none falls in between.
        seq, member.held = room.seq, []
        member.welcome = seq, _shared_welcome(room, member.viewer) or await _welcome(room, member.viewer)
        member.writer.send_answer(member.welcome[1])
    room.announce_presence()
    if hello.since is not None:
        member.writer.send(await _missed(room, member, hello.epoch, hello.since, seq))
    member.writer.send(b"".join(member.held))
    member.held = None
    await member.writer.downloaded()
    member.welcome = None


def _shared_welcome(room: Room, viewer: Viewer) -> bytes | None:
    """The same welcome, if it is still on its way to someone else."""
    on_their_way = (other.welcome for other in room.members if other.welcome and other.viewer == viewer)
    return next((packed for seq, packed in on_their_way if seq == room.seq), None)


async def _welcome(room: Room, viewer: Viewer) -> bytes:
    seq, shortlist = room.seq, room.shortlist

    def make() -> bytes:
        view = state_view(shortlist.state, viewer, shortlist)
        return pack_in_parts(Welcome(PROTOCOL, viewer.role, viewer.user, room.epoch, seq, room.name, view, VERSION))

    return await room.services.aside(make)


async def _missed(room: Room, member: Member, epoch: str | None, since: int, seq: int) -> bytes:
    same_epoch = epoch in (None, room.epoch)
    if not same_epoch or since >= seq:
        return pack(CaughtUp(seq, complete=same_epoch and since == seq))
    services = room.services
    return await services.store.read(lambda db: read_replay(db, room.key, member, since, seq, services.limits))
