"""The database as a running server holds it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from recamara.storage.damage import note_damage, passed_over
from recamara.storage.database import DATABASE, check_pages, connect, open_database, server_lock, transaction, use_wal
from recamara.storage.export_stream import ExportStream
from recamara.storage.log_index import BATCH, add_rows, indexed_up_to, next_rows
from recamara.storage.maintenance import clear_up_after_crash
from recamara.storage.rolling import RollingBackups
from recamara.storage.writer import Writer
from recamara_protocol.errors import Refusal

T = TypeVar("T")

CHECKED_BYTES = 16 * 2**20
"""Every page of a database up to this size is checked on starting. A larger one must start as quickly."""

_WRITING = """
PRAGMA temp_store = MEMORY; -- A statement of many rows keeps an undo log, which would spill into a file.
PRAGMA cache_size = -16000; -- 16 MB: each table writes to index pages of its own.
PRAGMA busy_timeout = 1; -- `transaction` tries again. SQLite would try ever more rarely, and miss the gaps in a job.
"""


class Store:
    """`db` is for quick look-ups on the event loop, `read` for anything long, `append` and `write` for changes."""

    def __init__(self, path: Path, db: Connection, writer: Writer, backups: RollingBackups) -> None:
        self._path = path
        self._indexing: dict[int, asyncio.Task[None]] = {}
        self._closing = False
        self.data = path.parent
        self.db = db
        self.exports: dict[int, ExportStream] = {}
        self.backups = backups
        self.append = writer.append
        self.write = writer.write

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run `work` in a thread, on a snapshot. Damage that it passes over is noted."""

        def run() -> T:
            passed_over.set(damaged := set[int]())
            try:
                with closing(connect(self._path)) as db, transaction(db, "DEFERRED"):
                    return work(db)
            finally:
                note_damage(self.data, damaged)

        return await asyncio.to_thread(run)

    async def start_export(self, table_key: int, table_id: str, wanted: Callable[[], bool]) -> None:
        """It takes the place, in `exports`, of the table's last."""
        await self.end_export(table_key)
        self.exports[table_key] = ExportStream(self.data, table_key, table_id, wanted)

    async def end_export(self, table_key: int) -> None:
        if stream := self.exports.pop(table_key, None):
            await asyncio.to_thread(stream.close)

    def index_log(self, table_key: int, seq: int) -> asyncio.Task[None]:
        """Start bringing a table's index up to entry `seq`, unless that has been started already."""
        if table_key not in self._indexing:
            self._indexing[table_key] = asyncio.create_task(self._index(table_key, seq))
        return self._indexing[table_key]

    async def _index(self, table_key: int, seq: int) -> None:
        try:
            # With a full disk, or a table that has just gone, a search does without the index.
            with suppress(sqlite3.Error, Refusal):
                while not self._closing and seq - indexed_up_to(self.db, table_key) >= BATCH:
                    if not (rows := await self.read(partial(next_rows, table_key=table_key))):
                        break
                    await self.write(partial(add_rows, rows=rows))
        finally:
            del self._indexing[table_key]

    async def stop_indexing(self) -> None:
        self._closing = True
        await asyncio.gather(*self._indexing.values(), return_exceptions=True)


@asynccontextmanager
async def open_store(data: Path, *, automatic_backups: bool = True) -> AsyncIterator[Store]:
    path = data / DATABASE
    with server_lock(data), open_database(data, locked=True) as db:
        if path.stat().st_size <= CHECKED_BYTES:
            check_pages(db, path)
        clear_up_after_crash(data)
        with closing(connect(path)) as writing:
            use_wal(writing)
            writing.executescript(_WRITING)
            writer = Writer(writing)
            store = Store(path, db, writer, RollingBackups(data, automatic=automatic_backups))
            try:
                yield store
            finally:
                await store.stop_indexing()
                await asyncio.gather(*map(store.end_export, list(store.exports)))
                await writer.close()
