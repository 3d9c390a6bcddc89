"""Starting and stopping: one port for the sockets and the pages."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from ssl import SSLContext

from structlog.typing import FilteringBoundLogger

from recamara.addresses import listening_url
from recamara.gateway.dice import fair_die
from recamara.gateway.http.requests import THIS_COMPUTER_ONLY
from recamara.gateway.listener import Listener
from recamara.gateway.logs import silent_log
from recamara.gateway.rooms.lobby import Lobby
from recamara.gateway.rooms.phones import FindAddresses, PhoneSwitch
from recamara.gateway.rooms.services import Services
from recamara.gateway.rooms.upkeep import look_after
from recamara.gateway.sockets.limits import RATE_LIMIT, Limits
from recamara.rules.dice import Roller
from recamara.storage.store import open_store
from recamara_protocol.queries import FoundryInstall


@dataclass(frozen=True)
class Server:
    """`url` is the address that it listens on, such as `http://127.0.0.1:8765`."""

    port: int
    url: str
    lobby: Lobby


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
    backups: bool = True,
    foundry: Callable[[], FoundryInstall] | None = None,
    phones: FindAddresses | None = None,
) -> AsyncIterator[Server]:
    """Serve the tables in `data`. Leaving the block finishes the commands in flight and closes every socket.

    `bridge_ping` is the seconds between pings to Foundry's bridge. With no `log`, nothing is logged.
    Unless `backups` is false, rolling backups are kept in the data folder.

    Two options are for a server on the GM's own computer. `foundry` says whether a Foundry there has our system.
    `phones` lists the computer's addresses, and offers the switch that lets phones join, unless the server can be
    reached from elsewhere already.
    """
    async with open_store(data, automatic_backups=backups) as store:
        services = Services(store, log or silent_log(), roller, limits or Limits(), rate_limit, bridge_ping, public_url)
        lobby = Lobby(services)
        listener = Listener(lobby, tls)
        port = await listener.listen(host, port)
        services.url = listening_url(host, port, tls=tls is not None)
        services.foundry = foundry
        if phones and host in THIS_COMPUTER_ONLY and not (public_url or tls):
            services.phones = PhoneSwitch(listener, port, data, phones)
        watching = asyncio.create_task(lobby.watch())
        looking_after = asyncio.create_task(look_after(lobby))
        backing_up = asyncio.create_task(
            store.backups.keep(lambda error: services.log.error("backup failed", error=repr(error)))
        )
        try:
            if services.phones:
                await services.phones.resume()
            yield Server(port, services.url, lobby)
        finally:
            watching.cancel()
            looking_after.cancel()
            backing_up.cancel()
            await listener.close()
            services.workers.shutdown()
            await asyncio.wait([looking_after, backing_up])
