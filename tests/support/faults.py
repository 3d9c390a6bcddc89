"""Making the disk of an in-process server slow or full."""

import threading
from contextlib import asynccontextmanager
from unittest.mock import patch

from tests.support.sockets import PATIENCE, until


@asynccontextmanager
async def stalled_disk(live):
    """Nothing is committed inside the block, and what queues up meanwhile is committed as one group."""
    entered, release = threading.Event(), threading.Event()
    store = live.server.lobby.services.store
    stall = store.write(lambda _: (entered.set(), release.wait(PATIENCE)))
    await until(entered.is_set)
    try:
        with patch.object(store, "append", wraps=store.append):
            yield
    finally:
        release.set()
        await stall


@asynccontextmanager
async def full_disk(live):
    """SQLite itself refuses to grow the file, with the error that it gives for a full disk."""
    write = live.server.lobby.services.store.write
    await write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchone())
    try:
        yield
    finally:
        await write(lambda db: db.execute("PRAGMA max_page_count = 1000000000").fetchone())


async def committing(live, count=1):
    """With a `stalled_disk`, wait until that many commands have been played and are waiting for it."""
    await until(lambda: live.server.lobby.services.store.append.call_count == count)
