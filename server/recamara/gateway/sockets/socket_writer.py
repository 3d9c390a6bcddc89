"""One socket's outgoing side. Sending never waits, so no client can hold up another."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from time import monotonic

from websockets.frames import CloseCode

from recamara.gateway.sockets.connection import CLOSE_SECONDS, SLICE_BYTES, Connection
from recamara.gateway.sockets.limits import Limits
from recamara.gateway.sockets.packing import pack_refusal
from recamara_protocol.errors import Refusal

STALLED_SECONDS = 1
PATIENCE_SECONDS = 10


class Outbox:
    """What a turn of the event loop sends, written when it ends: a run of writes costs less than scattered ones."""

    def __init__(self) -> None:
        self.waiting: list[tuple[SocketWriter, bytes]] = []

    def flush(self) -> None:
        waiting, self.waiting = self.waiting, []
        for writer, packed in waiting:
            writer.write_now(packed)


class SocketWriter:
    """Small frames are written at once. A large one is a `download`, and later frames wait behind it."""

    __slots__ = ("_behind", "_closing", "_downloading", "_limits", "_outbox", "connection", "download", "dropped")

    def __init__(self, connection: Connection, limits: Limits, outbox: Outbox) -> None:
        self.connection = connection
        self.download = b""
        self.dropped = False
        self._outbox = outbox
        self._limits = limits
        self._behind: _Queue | None = None
        self._downloading: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None

    @property
    def dismissed(self) -> bool:
        """The server has ended this connection: frames that it had already received must not be acted on."""
        return self.dropped or self._closing is not None

    def send(self, packed: bytes) -> None:
        if self._closing:
            return
        outbox = self._outbox
        if not outbox.waiting:
            asyncio.get_running_loop().call_soon(outbox.flush)
        outbox.waiting.append((self, packed))

    def write_now(self, packed: bytes) -> None:
        """A client that has stopped reading is dropped. It can resume with `since`."""
        behind, connection = self._behind, self.connection
        if behind is not None:
            if behind.size > self._limits.backlog_bytes:
                self.drop()
            else:
                behind.put(packed)
        elif connection.paused and connection.unsent > self._limits.backlog_bytes:
            self.drop()
        elif len(packed) > SLICE_BYTES:
            self._begin_download(packed)
        else:
            connection.write_packed(packed)

    def send_answer(self, packed: bytes) -> None:
        """Send what the client asked for. Once `downloaded`, it has been taken, and the client may ask for more."""
        if self._closing:
            return
        self._outbox.flush()
        if self._behind is None and self.connection.paused:
            self._begin_download(packed)
        else:
            self.write_now(packed)

    async def downloaded(self) -> None:
        if self._downloading:
            await asyncio.shield(self._downloading)

    def _begin_download(self, packed: bytes) -> None:
        self.download, self._behind = packed, _Queue()
        self.connection.progressed = monotonic()
        self._downloading = asyncio.create_task(self._download_all(self._behind))

    async def _download_all(self, behind: "_Queue") -> None:
        try:
            while self.download and not self.dropped:
                await self.connection.write_in_slices(self.download, self._limits.download_seconds)
                self.download = behind.take()
        except OSError:
            self.drop()
        finally:
            self.download = b""
            self._behind = self._downloading = None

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
                await self.downloaded()
                await self.connection.close(code, reason)
        except TimeoutError:
            self.connection.abort()

    def drop(self) -> None:
        self.dropped = True
        self.download = b""
        self.connection.abort()


class _Queue:
    """Packed frames, and how many bytes they come to."""

    def __init__(self) -> None:
        self._frames: deque[bytes] = deque()
        self.size = 0

    def put(self, packed: bytes) -> None:
        if packed:
            self._frames.append(packed)
            self.size += len(packed)

    def take(self) -> bytes:
        packed = self._frames.popleft() if self._frames else b""
        self.size -= len(packed)
        return packed


async def make_room(writers: Callable[[], Iterable[SocketWriter]], limit: int) -> None:
    """Wait until these writers' downloads come to at most `limit` bytes, counting a shared one once.

    Clients that have stopped reading are dropped to get there, and so are the slowest if the wait grows long.
    """
    give_up = monotonic() + PATIENCE_SECONDS
    while True:
        busy = [writer for writer in writers() if writer.download]
        if sum({id(writer.download): len(writer.download) for writer in busy}.values()) <= limit:
            return
        slowest = min(busy, key=lambda writer: writer.connection.progressed)
        if monotonic() > min(give_up, slowest.connection.progressed + STALLED_SECONDS):
            slowest.drop()
        else:
            await asyncio.sleep(STALLED_SECONDS / 20)
