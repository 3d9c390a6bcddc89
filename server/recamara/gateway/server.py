"""Starting and stopping: one port for the sockets and the pages."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from ssl import SSLContext

from structlog.typing import FilteringBoundLogger
from websockets.asyncio import server as websockets
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from recamara.gateway.addresses import listening_url
from recamara.gateway.limits import RATE_LIMIT, Limits
from recamara.gateway.lobby import Lobby
from recamara.gateway.logs import silent_log
from recamara.gateway.pages import Pages, respond, socket_table
from recamara.gateway.peer import CLOSE_SECONDS
from recamara.gateway.services import Services
from recamara.gateway.session import attend
from recamara.rules.dice import Roller
from recamara.storage.store import open_store

# At its debug level the library logs whole frames, and a hello holds a token.
_library_log = logging.getLogger("recamara.websockets")
_library_log.setLevel(logging.WARNING)


@dataclass(frozen=True)
class Server:
    """`url` is the address that it listens on, such as `http://127.0.0.1:8765`."""

    port: int
    url: str
    lobby: Lobby


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@asynccontextmanager
async def serve(
    data: Path,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    rate_limit: float = RATE_LIMIT,
    roller: Roller = fair_die,
    bridge_ping: float = 3,
    public_url: str | None = None,
    tls: SSLContext | None = None,
    limits: Limits | None = None,
    log: FilteringBoundLogger | None = None,
) -> AsyncIterator[Server]:
    """Serve the tables in `data`. Leaving the block finishes the commands in flight and closes every socket.

    `bridge_ping` is the seconds between pings to Foundry's bridge. With no `log`, nothing is logged.
    """
    async with open_store(data) as store:
        services = Services(store, log or silent_log(), roller, limits or Limits(), rate_limit, bridge_ping, public_url)
        lobby = Lobby(services)
        door = _Door(lobby)
        listener = await door.listen(host, port, tls)
        port = listener.sockets[0].getsockname()[1]
        services.url = listening_url(host, port, tls=tls is not None)
        watching = asyncio.create_task(lobby.watch())
        try:
            yield Server(port, services.url, lobby)
        finally:
            watching.cancel()
            listener.close(close_connections=False)
            await lobby.close()
            # What is left never said hello: a browser's spare connection would hold up the exit for seconds.
            for connection in list(door.connections):
                connection.transport.abort()
            await listener.wait_closed()


class _Door:
    """Counts connections from their first byte, and sends each to a page or a table."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._limits = lobby.services.limits
        self._pages = Pages(lobby.services)
        self.connections: set[ServerConnection] = set()

    async def listen(self, host: str, port: int, tls: SSLContext | None) -> websockets.Server:
        connections = self.connections

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                connections.add(self)

            def connection_lost(self, exc: Exception | None) -> None:
                connections.discard(self)
                super().connection_lost(exc)

        return await websockets.serve(
            self._attend,
            host,
            port,
            ssl=tls,
            backlog=1024,
            create_connection=Counted,
            process_request=self._route,
            compression=None,
            server_header=None,
            open_timeout=self._limits.hello_seconds,
            close_timeout=CLOSE_SECONDS,
            max_size=2 * self._limits.frame_bytes,
            max_queue=4,
            logger=_library_log,
        )

    async def _route(self, _: ServerConnection, request: Request) -> Response | None:
        if len(self.connections) > self._limits.connections:
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"The server has too many connections.\n")
        return None if socket_table(request) else await self._pages.get(request)

    async def _attend(self, connection: ServerConnection) -> None:
        assert connection.request and connection.response
        table_id = socket_table(connection.request)
        assert table_id
        # The handshake's headers would otherwise stay in memory for as long as the socket.
        connection.request.headers.clear()
        connection.response.headers.clear()
        await attend(self._lobby, connection, table_id)
