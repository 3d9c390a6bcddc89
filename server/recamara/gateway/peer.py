"""One socket's outgoing side. Sending never waits, so no client can hold up another."""

import asyncio
import struct

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode
from websockets.protocol import State

from recamara.gateway.limits import Limits
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Error

CLOSE_SECONDS = 2

_OPEN = State.OPEN
_encode = msgspec.json.Encoder().encode
# A frame's header (RFC 6455, 5.2). The library's general one costs more than encoding the JSON.
_WHOLE_TEXT = 0x81
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def pack(frame: msgspec.Struct) -> bytes:
    """A frame as it goes on the wire. With no compression these bytes are the same for every socket."""
    text = _encode(frame)
    if (size := len(text)) < 126:
        return _SHORT(_WHOLE_TEXT, size) + text
    return (_MEDIUM(_WHOLE_TEXT, 126, size) if size < 2**16 else _LONG(_WHOLE_TEXT, 127, size)) + text


def unpack(packed: bytes) -> bytes:
    return packed[{126: 4, 127: 10}.get(packed[1], 2) :]


def pack_refusal(refusal: Refusal, request: str | None = None) -> bytes:
    return pack(Error(refusal.code, refusal.message, request, refusal.field, refusal.cause, refusal.value))


class Outbox:
    """What a turn of the event loop sends, written when it ends: a run of writes costs less than scattered ones."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Peer, bytes]] = []

    def add(self, peer: "Peer", packed: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.append((peer, packed))

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for peer, packed in waiting:
            peer.write_now(packed)


class Peer:
    __slots__ = ("_backlog", "_closing", "_connection", "_limits", "_outbox", "dropped")

    def __init__(self, connection: ServerConnection, limits: Limits, outbox: Outbox) -> None:
        self._connection = connection
        self._outbox = outbox
        self._limits = limits
        self._backlog = limits.backlog_bytes
        self._closing: asyncio.Task[None] | None = None
        self.dropped = False

    @property
    def dismissed(self) -> bool:
        """The server has ended this connection: frames that it had already received must not be acted on."""
        return self.dropped or self._closing is not None

    def send(self, packed: bytes) -> None:
        if not self._closing:
            self._outbox.add(self, packed)

    def write_now(self, packed: bytes) -> None:
        """A client that has stopped reading is dropped. It can resume with `since`."""
        connection = self._connection
        transport = connection.transport
        if connection.protocol.state is not _OPEN or transport.is_closing():
            return
        if connection.paused and transport.get_write_buffer_size() > self._backlog:
            self._drop()
        else:
            transport.write(packed)

    async def send_large(self, packed: bytes) -> None:
        """Send what the client asked for, which may be more than the backlog, and wait until it has been taken."""
        self.send(packed)
        self._outbox.flush()
        if not self._connection.paused:
            return
        self._backlog += len(packed)
        try:
            async with asyncio.timeout(self._limits.download_seconds):
                await self._connection.drain()
        except OSError:
            self._drop()
        finally:
            self._backlog -= len(packed)

    def turn_away(self, refusal: Refusal) -> None:
        self.send(pack_refusal(refusal))
        final = refusal.code not in ("too_many", "storage_failed", "internal_error")
        self.close(CloseCode.POLICY_VIOLATION if final else CloseCode.TRY_AGAIN_LATER, refusal.code)

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE, reason: str = "") -> asyncio.Task[None]:
        self._closing = self._closing or asyncio.create_task(self._close(code, reason))
        return self._closing

    async def _close(self, code: CloseCode, reason: str) -> None:
        self._outbox.flush()
        # The library's own timeout starts only once the buffer has drained, which a stalled one never does.
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._connection.close(code, reason)
        except TimeoutError:
            self._connection.transport.abort()

    def _drop(self) -> None:
        self.dropped = True
        self._connection.transport.abort()
