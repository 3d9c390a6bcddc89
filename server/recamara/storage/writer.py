"""The one thread that writes. Whatever arrives during a commit shares the next one."""

import asyncio
import sqlite3
from collections.abc import Callable
from queue import SimpleQueue
from sqlite3 import Connection
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from recamara.storage.database import transaction

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    done: asyncio.Future[Any]


class Writer:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="recamara-writer", daemon=True)
        self._thread.start()

    def write(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Resolves once all of `work` is on disk, or fails with none of it there."""
        done: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(work, done))
        return done

    async def close(self) -> None:
        """Finish what is queued, and stop."""
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            waiting += [self._jobs.get() for _ in range(self._jobs.qsize())]
            if group := [job for job in waiting if job]:
                self._commit(group)
            if len(group) < len(waiting):
                return

    def _commit(self, group: list[_Job]) -> None:
        try:
            with transaction(self._db):
                results = [job.work(self._db) for job in group]
        except Exception as error:
            # Trouble with the disk is everyone's. Anything else is one job's fault, and must not fail the others.
            if len(group) == 1 or isinstance(error, sqlite3.OperationalError):
                self._loop.call_soon_threadsafe(_fail, group, error)
            else:
                for job in group:
                    self._commit([job])
        else:
            self._loop.call_soon_threadsafe(_succeed, group, results)


def _succeed(group: list[_Job], results: list[Any]) -> None:
    for job, result in zip(group, results, strict=True):
        if not job.done.cancelled():
            job.done.set_result(result)


def _fail(group: list[_Job], error: Exception) -> None:
    for job in group:
        if not job.done.cancelled():
            job.done.set_exception(error)
