"""Opening the database: creating it, checking it, migrating it, and keeping a second server off it."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

import msgspec

from recamara.storage.errors import AlreadyServing, Damaged, NewerFormat
from recamara.storage.files import BACKUPS, STEP_BYTES, backup_path, marked_damaged, whole_file
from recamara.storage.progress import report
from recamara.storage.schema import APPLICATION_ID, MIGRATIONS
from recamara.storage.upgrades import upgrade_database

DATABASE = "recamara.sqlite3"
BUSY_SECONDS = 20
ROWS_AT_ONCE = 100
_STATEMENTS = 3 * ROWS_AT_ONCE
"""How many stay compiled. Each number of rows makes another statement, for entries and again for objects."""
_PAGE_BYTES = 4096
WAL_BYTES = 8 * 2**20
"""The same pages are written again and again, so they are copied from the write-ahead log only when it is this long."""


def now() -> str:
    """In RFC 3339, such as `2026-03-01T21:04:05.123456Z`."""
    return str(msgspec.to_builtins(datetime.now(UTC)))


def connect(path: Path) -> Connection:
    db = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=_STATEMENTS
    )
    # One damaged letter must not end a reading of many rows.
    db.text_factory = partial(str, encoding="utf-8", errors="replace")
    try:
        # Without fullfsync, macOS reports as written what is still in the drive's cache.
        db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
        db.executescript(f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {WAL_BYTES}")
    except sqlite3.Error:
        db.close()
        raise
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the layout, damaged letter and all.
        db.close()
        malformed = sqlite3.DatabaseError("malformed database schema")
        malformed.sqlite_errorname = "SQLITE_CORRUPT"
        raise malformed from error
    return db


def use_wal(db: Connection) -> None:
    """This is the one statement for which SQLite does not wait until another connection has finished."""
    _when_free(db, "PRAGMA journal_mode = WAL")


def _when_free(db: Connection, statement: str) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.001)


@contextmanager
def transaction(db: Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    _when_free(db, f"BEGIN {mode}")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


def checkpoint(db: Connection, over: int = 0) -> None:
    """Copy the write-ahead log into the database, if it is `over` so many bytes. Call it between transactions.

    SQLite's own checkpoints run while other connections write, and before version 3.51.3 that can corrupt the file
    (https://sqlite.org/wal.html#walresetbug). So `db` holds the write lock, and a second connection does the copying.
    A failure leaves it for next time.
    """
    with suppress(OSError, sqlite3.Error):
        path = db.execute("PRAGMA database_list").fetchall()[0][2]
        if Path(f"{path}-wal").stat().st_size > over:
            with closing(connect(Path(path))) as second, transaction(db):
                second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def insert_rows(db: Connection, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Run an INSERT with `{}` for its values.

    `executemany` gives up the interpreter's lock at each row, and has to win it back from the busy event loop.
    """
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        row = f"({','.join('?' * len(some[0]))})"
        db.execute(statement.format(",".join([row] * len(some))), list(chain.from_iterable(some)))


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(path) from error
        raise


@contextmanager
def file_lock(path: Path, wait: float) -> Iterator[None]:
    """SQLite's lock works on every platform, and ends with the process however that ends."""
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


@contextmanager
def server_lock(data: Path) -> Iterator[None]:
    """Hold the data folder."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(file_lock(data / "server.lock", wait=0))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise AlreadyServing(data) from error
            raise
        yield


@contextmanager
def open_database(data: Path, *, locked: bool = False) -> Iterator[Connection]:
    """The folder's database, in the current format. `locked` says that the caller holds the server lock."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = data / DATABASE
    with reporting_damage(path), closing(connect(path)) as db:
        found = read_format(db, path)
        if found == 0:
            use_wal(db)
            migrate(db)
        elif found < len(MIGRATIONS):
            with nullcontext() if locked else server_lock(data):
                _upgrade(db, path, backup_path(data / BACKUPS, f"format-{found}"))
        # A backup that was put in the database's place has a checksum, which the first change would falsify.
        if db.execute("SELECT 1 FROM checksum").fetchone():
            db.execute("DELETE FROM checksum")
        yield db


def _upgrade(db: Connection, path: Path, safety_copy: Path) -> None:
    """The checks read only today's format, so it is afterwards that the copy proves to be of damaged data."""
    from recamara.storage.checks import is_sound

    with copying(db, safety_copy):
        pass
    migrate(db)
    if not is_sound(db, path):
        safety_copy.rename(marked_damaged(safety_copy))


def read_format(db: Connection, path: Path) -> int:
    """0 for an empty file. Someone else's database counts as damaged, and is left alone."""
    application, found, definitions = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if definitions and application != APPLICATION_ID:
        raise Damaged(path)
    if found > len(MIGRATIONS):
        raise NewerFormat(path)
    return int(found)


def migrate(db: Connection) -> None:
    with transaction(db):
        (found,) = db.execute("PRAGMA user_version").fetchone()
        for migration in MIGRATIONS[found:]:
            for statement in migration:
                db.execute(statement)
        if found < len(MIGRATIONS):
            upgrade_database(db, found)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def check_pages(db: Connection, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged(path)


@contextmanager
def copying(db: Connection, target: Path) -> Iterator[Connection]:
    """One consistent, self-contained copy, even while a server writes. It becomes `target` when the block ends."""
    try:
        with whole_file(target) as unfinished, unfinished.open("r+b") as file, closing(connect(unfinished)) as copy:

            def step(status: int, left: int, pages: int) -> None:
                os.fsync(file.fileno())
                report("copy_file", 1 - left / max(pages, 1))

            # A copy that fails is deleted, so it needs no journal, and leaves none behind.
            copy.execute("PRAGMA journal_mode = OFF")
            # Without a snapshot to read from, SQLite would start again after each of the server's commits.
            with transaction(db, "DEFERRED"):
                db.execute("PRAGMA schema_version").fetchall()
                db.backup(copy, pages=STEP_BYTES // _PAGE_BYTES, progress=step)
            copy.execute("PRAGMA journal_mode = DELETE")
            yield copy
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(target)) from error
