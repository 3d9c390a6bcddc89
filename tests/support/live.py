"""A real server inside the test's own process, on scratch data and with scripted dice."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

from recamara.gateway import serve
from recamara.storage.database import now, open_database, transaction
from recamara.storage.links import create_link
from recamara.storage.tables import add_table
from recamara.table import new_state
from recamara.testing import ScriptedDice
from tests.rules.harness import with_own_dice
from tests.support.sockets import Socket


class Live:
    """`options` are those of `serve`, such as `bridge_ping`, `limits` or `rate_limit` (off unless given)."""

    def __init__(self, data, **options):
        self.data = data
        self.dice = ScriptedDice()
        self.options = {"rate_limit": 0, **options}
        self.port = 0
        self.url = self.server = None
        self.sockets = []
        self._running = AsyncExitStack()
        self._numbers = count(1)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def start(self, **options):
        self.options |= options
        serving = serve(self.data, port=self.port, roller=lambda sides: self.dice(sides), **self.options)
        self.server = await self._running.enter_async_context(serving)
        self.port, self.url = self.server.port, self.server.url

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **options):
        """Stop and start on the same port, with any `options` changed."""
        await self.stop()
        await self.start(**options)

    async def table(self, game="hardboiled", name=None):
        """Marks come from the shot's own dice, so that a test scripts only those. `create_table` has the defaults."""
        with open_database(self.data) as db, transaction(db):
            row = add_table(db, name or f"Table {next(self._numbers)}", with_own_dice(new_state(game)), now())
            return Table(self, row.id, create_link(db, row.key, "gm")[1])


class Table:
    """A table on any server that has a `url` and a list of `sockets` to close."""

    def __init__(self, server, id, token):
        self.server = server
        self.id = id
        self.token = token

    @property
    def link(self):
        return f"{self.server.url}/t/{self.id}/#token={self.token}"

    @property
    def socket_url(self):
        return f"ws{self.server.url.removeprefix('http')}/t/{self.id}/ws"

    async def open(self, **options):
        """A socket that has not said hello."""
        socket = await Socket.open(self.socket_url, **options)
        self.server.sockets.append(socket)
        return socket

    async def connect(self, token=None, **hello):
        """A socket that has been welcomed: the GM's, unless given `as_user`, `as_role` or another token."""
        socket = await self.open()
        reply = await socket.hello(token or self.token, **hello)
        assert reply["type"] == "welcome", reply
        return socket
