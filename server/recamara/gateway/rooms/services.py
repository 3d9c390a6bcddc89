"""What every table of one server shares."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from structlog.typing import FilteringBoundLogger

from recamara.gateway.rooms.phones import PhoneSwitch
from recamara.gateway.sockets.limits import Limits
from recamara.gateway.sockets.socket_writer import Outbox
from recamara.rules.dice import Roller
from recamara.storage.store import Store
from recamara_protocol.queries import FoundryInstall, RepairTableResult

T = TypeVar("T")

WORKERS = 8


@dataclass(slots=True)
class Services:
    """`url` is where the server listens, and `public_url` where people reach it, if that is known to differ."""

    store: Store
    log: FilteringBoundLogger
    roller: Roller
    limits: Limits
    rate_limit: float
    bridge_ping: float
    public_url: str | None
    url: str = ""
    foundry: Callable[[], FoundryInstall] | None = None
    phones: PhoneSwitch | None = None
    damaged: set[int] = field(default_factory=set)
    """The keys of the tables that are known to be. `on_damage` is given the name of each, once."""
    on_damage: Callable[[str], object] = lambda name: None
    repairs: dict[int, asyncio.Task[RepairTableResult]] = field(default_factory=dict)
    """By table key, until the GM has been told how each ended."""
    repairing: asyncio.Lock = field(default_factory=asyncio.Lock)
    outbox: Outbox = field(default_factory=Outbox)
    workers: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(WORKERS, "recamara-work"))

    async def aside(self, work: Callable[[], T]) -> T:
        """Compute in a thread, so that other tables play on meanwhile. These threads never wait for the disk."""
        return await asyncio.get_running_loop().run_in_executor(self.workers, work)
