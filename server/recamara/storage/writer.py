"""The one thread that writes. Whatever arrives during a commit shares the next one."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from queue import SimpleQueue
from sqlite3 import Connection
from threading import Thread
from typing import Any, TypeVar

from msgspec import Struct

from recamara.storage.database import WAL_BYTES, checkpoint, transaction
from recamara.storage.journal import Addition, append_entries
from recamara_protocol.errors import Refusal

T = TypeVar("T")

HANDFUL = 100
"""A busy turn of the event loop hands its jobs over as it goes, so that the disk and the rules work at once."""
LOOK_SECONDS = 0.1
"""How often, at most, it looks whether a checkpoint is due."""


class _Job(Struct, frozen=True):
    work: Addition | Callable[[Connection], Any]
    done: asyncio.Future[Any]


class Writer:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._gathered: list[_Job] = []
        self._queue: SimpleQueue[list[_Job]] = SimpleQueue()
        self._thread = Thread(target=self._run, name="recamara-writer", daemon=True)
        self._thread.start()

    def write(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Resolves once all of `work` is on disk, or fails with none of it there."""
        return self._gather(work)

    def append(self, addition: Addition) -> asyncio.Future[None]:
        """The same for a journal entry. Those of a group share their statements."""
        return self._gather(addition)

    async def close(self) -> None:
        """Finish what is waiting, and stop."""
        self._hand_over()
        self._queue.put([])
        await asyncio.to_thread(self._thread.join)

    def _gather(self, work: Addition | Callable[[Connection], Any]) -> asyncio.Future[Any]:
        """The thread is woken at the end of a turn of the event loop, not for each command in it."""
        if not self._gathered:
            self._loop.call_soon(self._hand_over)
        self._gathered.append(job := _Job(work, asyncio.Future(loop=self._loop)))
        if len(self._gathered) == HANDFUL:
            self._hand_over()
        return job.done

    def _hand_over(self) -> None:
        if self._gathered:
            self._queue.put(self._gathered)
            self._gathered = []

    def _run(self) -> None:
        looked = time.monotonic()
        while True:
            waiting = [self._queue.get()]
            waiting += [self._queue.get() for _ in range(self._queue.qsize())]
            if group := [job for jobs in waiting for job in jobs]:
                self._commit(group)
            if not waiting[-1]:
                return
            if time.monotonic() - looked >= LOOK_SECONDS:
                checkpoint(self._db, over=WAL_BYTES)
                looked = time.monotonic()

    def _commit(self, group: list[_Job]) -> None:
        try:
            with transaction(self._db):
                append_entries(self._db, [job.work for job in group if isinstance(job.work, Addition)])
                results = [None if isinstance(job.work, Addition) else job.work(self._db) for job in group]
        except Exception as error:
            # Trouble with the disk is everyone's. Anything else is one job's fault, and must not fail the others.
            if len(group) == 1 or isinstance(error, sqlite3.OperationalError):
                self._loop.call_soon_threadsafe(_fail, group, _explained(error))
            else:
                self._commit(group[: len(group) // 2])
                self._commit(group[len(group) // 2 :])
        else:
            self._loop.call_soon_threadsafe(_succeed, group, results)


def _explained(error: Exception) -> Exception:
    """A write to a table that another process has closed or deleted is no fault of the disk's."""
    if getattr(error, "sqlite_errorname", "") in ("SQLITE_CONSTRAINT_TRIGGER", "SQLITE_CONSTRAINT_FOREIGNKEY"):
        return Refusal("stale", "This table is being restored or deleted. Nothing has changed.")
    return error


def _succeed(group: list[_Job], results: list[Any]) -> None:
    for job, result in zip(group, results, strict=True):
        if not job.done.cancelled():
            job.done.set_result(result)


def _fail(group: list[_Job], error: Exception) -> None:
    for job in group:
        if not job.done.cancelled():
            job.done.set_exception(error)
