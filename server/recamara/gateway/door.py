"""The listening port: it counts connections from their first byte, and sends each to a page or to a table."""

import asyncio
import logging
from functools import partial
from http import HTTPStatus
from ssl import SSLContext
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import Event

from recamara.gateway.lobby import Lobby
from recamara.gateway.pages import Pages, respond, socket_table
from recamara.gateway.peer import CLOSE_SECONDS
from recamara.gateway.session import attend

UNREAD_PONGS = 100

# At its debug level the library logs whole frames, and a hello holds a token.
_library_log = logging.getLogger("recamara.websockets")
_library_log.setLevel(logging.WARNING)


class _Connection(ServerConnection):
    def __init__(self, everyone: set[ServerConnection], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._everyone = everyone
        self._unread_pongs = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._everyone.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        super().connection_lost(exc)

    def process_event(self, event: Event) -> None:
        """The library answers every ping by itself, and would buffer without end for a client that never reads."""
        super().process_event(event)
        if isinstance(event, Frame) and event.opcode is Opcode.PING:
            self._unread_pongs = self._unread_pongs + 1 if self.paused else 0
            if self._unread_pongs > UNREAD_PONGS:
                self.transport.abort()


class Door:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._limits = lobby.services.limits
        self._pages = Pages(lobby.services)
        self.connections: set[ServerConnection] = set()

    async def listen(self, host: str, port: int, tls: SSLContext | None) -> Server:
        return await serve(
            self._attend,
            host,
            port,
            ssl=tls,
            backlog=1024,
            create_connection=cast(type[ServerConnection], partial(_Connection, self.connections)),
            process_request=self._route,
            compression=None,
            server_header=None,
            open_timeout=self._limits.hello_seconds,
            close_timeout=CLOSE_SECONDS,
            max_size=self._limits.hello_bytes,
            max_queue=4,
            logger=_library_log,
        )

    def _route(self, _: ServerConnection, request: Request) -> Response | None:
        if len(self.connections) > self._limits.connections:
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"The server has too many connections.\n")
        return None if socket_table(request) else self._pages.get(request)

    async def _attend(self, connection: ServerConnection) -> None:
        assert connection.request and connection.response
        table_id = socket_table(connection.request)
        assert table_id
        # The handshake's headers would otherwise stay in memory for as long as the socket.
        connection.request.headers.clear()
        connection.response.headers.clear()
        await attend(self._lobby, connection, table_id)
