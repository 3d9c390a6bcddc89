"""The listening port: it counts connections from their first byte, and sends each to a page or to a table."""

import asyncio
import socket
import sys
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from ssl import SSLContext
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from recamara.gateway.http.pages import Pages
from recamara.gateway.http.requests import is_direct_and_local, socket_table
from recamara.gateway.http.responses import respond
from recamara.gateway.rooms.lobby import Lobby
from recamara.gateway.rooms.session import attend
from recamara.gateway.sockets.acceptor import Acceptor, bind
from recamara.gateway.sockets.connection import Connection

RESERVED_FILES = 64
"""File descriptors that no table's client gets: for the database, the files being served, and refusals."""
REFUSALS_AT_ONCE = 16
REFUSAL_SECONDS = 1
"""How long a client of a full server has to make its request and be told so."""


class _Client(NamedTuple):
    connection: Connection
    came_by: str


class Listener:
    def __init__(self, lobby: Lobby, tls: SSLContext | None) -> None:
        self._lobby = lobby
        self._limits = lobby.services.limits
        self._log = lobby.services.log
        self._tls = tls
        self._pages = Pages(lobby.services)
        self._capacity = min(self._limits.connections, _files_for_clients())
        self._acceptors: dict[str, Acceptor] = {}
        self._clients: dict[asyncio.Task[None], _Client] = {}

    async def listen(self, host: str, port: int) -> int:
        """Start listening on one more address, and return the port."""
        acceptor = Acceptor(await bind(host, port), partial(self._take, host), self._has_room, self._log)
        self._acceptors[host] = acceptor
        return acceptor.port

    async def stop_listening(self, host: str) -> None:
        """Those who came by that address are disconnected too."""
        await self._acceptors.pop(host).close()
        await _disconnect({task: client for task, client in self._clients.items() if client.came_by == host})

    async def close(self) -> None:
        await asyncio.gather(self._lobby.close(), *(acceptor.close() for acceptor in self._acceptors.values()))
        # What is left never said hello: a browser's spare connection would hold up the exit for seconds.
        await _disconnect(dict(self._clients))

    def _has_room(self) -> bool:
        return len(self._clients) < self._capacity + REFUSALS_AT_ONCE

    def _take(self, host: str, accepted: socket.socket) -> None:
        client = _Client(Connection(self._limits.hello_bytes), host)
        task = asyncio.create_task(self._serve(client, accepted, surplus=len(self._clients) >= self._capacity))
        self._clients[task] = client
        task.add_done_callback(self._clients.pop)

    async def _serve(self, client: _Client, accepted: socket.socket, *, surplus: bool) -> None:
        connection = client.connection
        try:
            # A client may leave, stall or fail to agree on TLS, and none of that is worth a line in the log.
            with suppress(OSError, ConnectionClosed):
                async with asyncio.timeout(REFUSAL_SECONDS if surplus else self._limits.hello_seconds):
                    await connection.start(accepted, self._tls)
                    request = await connection.upgrade(partial(self._route, surplus=surplus))
                if request and (table_id := socket_table(request)):
                    at_host = is_direct_and_local(request, client.came_by)
                    await attend(self._lobby, connection, table_id, at_host=at_host)
        except Exception as error:
            self._log.error("internal error", exc_info=error)
        finally:
            connection.abort()

    async def _route(self, request: Request, *, surplus: bool) -> Response | None:
        if surplus and len(self._clients) > self._capacity:
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"The server has too many connections.\n")
        if self._lobby.closing:
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"The server is stopping.\n")
        return None if socket_table(request) else await self._pages.get(request)


async def _disconnect(clients: dict[asyncio.Task[None], _Client]) -> None:
    """A task that has a transport is never cancelled, since it may be in the middle of a command."""
    for task, client in clients.items():
        if client.connection.started:
            client.connection.abort()
        else:
            task.cancel()
    await asyncio.gather(*clients, return_exceptions=True)


def _files_for_clients() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else max(limit - RESERVED_FILES, limit // 4)
