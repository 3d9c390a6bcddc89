"""An export that is written only as fast as it is fetched, so that it needs no room in memory or on the disk."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Condition, Thread
from time import monotonic

from recamara.storage.database import DATABASE, connect, transaction
from recamara.storage.errors import NoSuchTable
from recamara.storage.exports import write_export
from recamara.storage.progress import Stage, watched_by
from recamara.storage.tables import find_table

PART_BYTES = 2**20
WAIT_SECONDS = 0.25
"""`take` returns this soon, with whatever there is."""
IDLE_SECONDS = 60
"""One that nobody fetches must end: while its snapshot is open, the write-ahead log can only grow."""

_SPANS: dict[Stage, tuple[float, float]] = {
    "check_log": (0, 0.2),
    "check_pictures": (0.2, 0.25),
    "copy_log": (0.25, 0.35),
    "copy_pictures": (0.35, 1),
}


class Abandoned(Exception):
    """The export ended before it was whole, because it was no longer being fetched."""


class ExportStream:
    """The table as it is now, from a thread of its own that stops once it is not `wanted`. `progress` runs up to 1."""

    def __init__(self, data: Path, table_key: int, table_id: str, wanted: Callable[[], bool]) -> None:
        self.progress = 0.0
        self._wanted = wanted
        self._taken_at = monotonic()
        self._changed = Condition()
        self._ready = bytearray()
        self._ended = False
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(data, table_key, table_id), name="recamara-export", daemon=True)
        self._thread.start()

    def take(self) -> tuple[bytes, bool]:
        """The next bytes, which may be none yet, and whether more will follow. It raises what the export did."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or len(self._ready) >= PART_BYTES, WAIT_SECONDS)
            if self._error:
                raise self._error
            part, self._taken_at = bytes(self._ready[:PART_BYTES]), monotonic()
            del self._ready[:PART_BYTES]
            self._changed.notify_all()
            return part, bool(self._ready) or not self._ended

    def close(self) -> None:
        """Returns when the database has been let go."""
        with self._changed:
            self._wanted = lambda: False
            self._changed.notify_all()
        self._thread.join()

    def _run(self, data: Path, table_key: int, table_id: str) -> None:
        try:
            with watched_by(self._advance), closing(connect(data / DATABASE)) as db, transaction(db, "DEFERRED"):
                if (table := find_table(db, table_id)).key != table_key:
                    raise NoSuchTable(table_id)
                write_export(data, db, table, self._write)
        except Exception as error:
            # The error is kept until it is asked for, and must not keep the state alive through its frames.
            self._error = error.with_traceback(None) if isinstance(error, Abandoned) else error
        with self._changed:
            self._ended, self._wanted = True, lambda: False
            self._changed.notify_all()

    def _write(self, packed: bytes) -> None:
        with self._changed:
            while len(self._ready) >= PART_BYTES:
                self._require_wanted()
                self._changed.wait(WAIT_SECONDS)
            self._ready += packed
            if len(self._ready) >= PART_BYTES:
                self._changed.notify_all()

    def _advance(self, stage: Stage, done: float | None) -> None:
        self._require_wanted()
        start, end = _SPANS[stage]
        self.progress = start + (end - start) * (done or 0)

    def _require_wanted(self) -> None:
        if not self._wanted() or monotonic() - self._taken_at > IDLE_SECONDS:
            raise Abandoned
