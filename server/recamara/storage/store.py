"""The database as a running server holds it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from recamara.storage.database import DATABASE, check_pages, connect, open_database, server_lock, transaction, use_wal
from recamara.storage.writer import Writer

T = TypeVar("T")

CHECKED_BYTES = 16 * 2**20
"""Every page of a database up to this size is checked on starting. A larger one must start as quickly."""

_WRITING = """
PRAGMA temp_store = MEMORY;       -- A statement of many rows keeps an undo log, which would spill into a file.
PRAGMA cache_size = -16000;       -- 16 MB: each table writes to index pages of its own.
PRAGMA wal_autocheckpoint = 4000; -- The same pages are written again and again, so copy them less often.
"""


class Store:
    """`db` is for quick look-ups on the event loop, `read` for anything long, `append` and `write` for changes."""

    def __init__(self, path: Path, db: Connection, writer: Writer) -> None:
        self._path = path
        self.db = db
        self.append = writer.append
        self.write = writer.write

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` in a thread, on a snapshot."""

        def run() -> T:
            with closing(connect(self._path)) as db, transaction(db, "DEFERRED"):
                return work(db)

        return await asyncio.to_thread(run)


@asynccontextmanager
async def open_store(data: Path) -> AsyncIterator[Store]:
    path = data / DATABASE
    with server_lock(data), open_database(data, locked=True) as db:
        if path.stat().st_size <= CHECKED_BYTES:
            check_pages(db, path)
        with closing(connect(path)) as writing:
            use_wal(writing)
            writing.executescript(_WRITING)
            writer = Writer(writing)
            try:
                yield Store(path, db, writer)
            finally:
                await writer.close()
