"""The only module that uses undocumented parts of websockets. Check it when that library's pin is raised."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ssl import SSLContext
from time import monotonic
from typing import cast

from websockets.asyncio.server import Server, ServerConnection
from websockets.frames import PING, Frame
from websockets.http11 import Request, Response
from websockets.protocol import OPEN, Event
from websockets.server import ServerProtocol

CLOSE_SECONDS = 2
SLICE_BYTES = 128 * 2**10
UNREAD_PONGS = 100

Route = Callable[[Request], Awaitable[Response | None]]

# At its debug level the library logs whole frames, and a hello holds a token.
_library_log = logging.getLogger("recamara.websockets")
_library_log.setLevel(logging.WARNING)


class _NoServer:
    """Stands in for the library's server, which accepts connections in a way that `acceptor` replaces."""

    def is_serving(self) -> bool:
        return True


class Connection(ServerConnection):
    """One client, whether it asks for a page or for a socket. `progressed` is when it last took a slice."""

    def __init__(self, frame_bytes: int) -> None:
        protocol = ServerProtocol(max_size=frame_bytes, logger=_library_log)
        super().__init__(protocol, cast(Server, _NoServer()), close_timeout=CLOSE_SECONDS, max_queue=4)
        self.started = False
        self.progressed = 0.0
        self._unread_pongs = 0
        self._slicing: asyncio.Event | None = None

    async def start(self, client: socket.socket, tls: SSLContext | None) -> None:
        """Take over an accepted socket. Raises OSError if the client has gone or cannot agree on TLS."""
        with suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        goodbye = CLOSE_SECONDS if tls else None
        await self.loop.connect_accepted_socket(lambda: self, client, ssl=tls, ssl_shutdown_timeout=goodbye)

    async def upgrade(self, route: Route) -> Request | None:
        """Send the response that `route` gives. If it gives none, open a WebSocket and return its request."""
        await self.handshake(lambda _, request: route(request), server_header=None)
        if self.protocol.state is not OPEN:
            return None
        self.start_keepalive()
        return self.request

    def limit_frames(self, size: int) -> None:
        self.protocol.max_message_size = size

    @property
    def unsent(self) -> int:
        """The bytes that wait for the client to read. They are too few to matter unless writing is `paused`."""
        return self.transport.get_write_buffer_size()

    def write_packed(self, packed: bytes) -> None:
        """Write whole frames without waiting. Nothing may follow a closing frame."""
        if self.protocol.state is OPEN and not self.transport.is_closing():
            self.transport.write(packed)

    async def write_in_slices(self, packed: bytes, seconds: float) -> None:
        """Write whole frames as the client reads them, so that they are never copied whole.

        Raises OSError, and ends the connection, if they have not been taken in time.
        """
        if self.protocol.state is not OPEN:
            return
        finished = self._slicing = asyncio.Event()
        try:
            async with asyncio.timeout(seconds):
                for start in range(0, len(packed), SLICE_BYTES):
                    if self.transport.is_closing():
                        return
                    self.progressed = monotonic()
                    self.transport.write(packed[start : start + SLICE_BYTES])
                    await super().drain()
                    await asyncio.sleep(0)
        except OSError:
            self.abort()
            raise
        finally:
            self._slicing = None
            finished.set()
            if not self.transport.is_closing():
                self.send_data()

    def abort(self) -> None:
        if self.started:
            self.transport.abort()

    # What the library calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Skips the server connection's own version, which starts a task on the library's server."""
        super(ServerConnection, self).connection_made(transport)
        self.started = True

    def send_data(self) -> None:
        """Pings, pongs and the goodbye wait, rather than land inside a frame."""
        if not self._slicing:
            super().send_data()

    async def drain(self) -> None:
        """A ping's timeout starts when this returns, and a slow download must not be taken for a dead client."""
        if self._slicing:
            await self._slicing.wait()
        await super().drain()

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        # The library answers every ping by itself, and would buffer without end for a client that never reads.
        if isinstance(event, Frame) and event.opcode is PING:
            self._unread_pongs = self._unread_pongs + 1 if self.paused or self._slicing else 0
            if self._unread_pongs > UNREAD_PONGS:
                self.abort()
