"""The backups that a server makes by itself: hourly while there is play, and never more than a few."""

import asyncio
import errno
import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from recamara.storage.backups import back_up
from recamara.storage.damage import UNREADABLE, damaged_tables
from recamara.storage.database import DATABASE, connect
from recamara.storage.errors import Damaged, StorageError, TableDamaged
from recamara.storage.files import BACKUPS, STAMP
from recamara.storage.tables import list_tables

CHECK_SECONDS = 60
INTERVAL = timedelta(hours=1)
LATEST_KEPT = 4
DAYS_KEPT = 8
"""Besides the latest backups, the last one of each of this many days of play is kept."""
SIZES_KEPT = 4
"""Together they take at most this many times the database's size, or `LEAST_ROOM` bytes if that is more."""
LEAST_ROOM = 128 * 2**20
REACH = timedelta(weeks=1)

_REASON = "automatic"
_DAMAGED = "automatic-damaged"
_NAME = re.compile(r"recamara-(?P<stamp>[\d-]{24})-(?P<reason>backup|automatic|automatic-damaged)\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    path: Path
    reason: str


class RollingBackups:
    """`failed` says that the latest attempt did."""

    def __init__(self, data: Path, *, automatic: bool) -> None:
        self.folder = data / BACKUPS
        self.automatic = automatic
        self.failed = False
        self._data = data

    def latest(self) -> datetime | None:
        """When the server, or `recamara backup`, last made one in the folder."""
        return max((backup.made for backup in self._present("backup", _REASON)), default=None)

    async def keep(self, report: Callable[[Exception], object]) -> None:
        """Go on until cancelled. A failure is reported once, and tried again until it works."""
        while self.automatic:
            await asyncio.sleep(CHECK_SECONDS)
            working = asyncio.ensure_future(asyncio.to_thread(self.roll))
            try:
                await asyncio.shield(working)
            except (OSError, sqlite3.Error, StorageError) as error:
                if not self.failed:
                    report(error)
                self.failed = True
            else:
                self.failed = False
            finally:
                # A thread cannot be cancelled, and its files must be closed before the server has stopped.
                await asyncio.gather(working, return_exceptions=True)

    def roll(self) -> Path | None:
        """Make a backup if one is due, and only then delete the server's own older ones.

        While the data is damaged it raises, and keeps one marked copy beside the good ones.
        """
        if self._is_due(_REASON):
            if damaged_tables(self._data) and not self._is_due(_DAMAGED):
                raise Damaged(self._data / DATABASE)
            self._check_room()
            before = set(self._present(_DAMAGED))
            try:
                made = back_up(self._data, reason=_REASON, keep_damaged=True)
            except (Damaged, TableDamaged):
                for marked in set(self._present(_DAMAGED)) - before:
                    self._prune(marked.path, wanted=self._present(_REASON))
                raise
            self._prune(made, wanted=_thinned(self._present(_REASON)))
            return made
        return None

    def _is_due(self, reason: str) -> bool:
        now = datetime.now().astimezone()
        # One from the future, left by a wrong clock, must not put off the next.
        last = max((backup for backup in self._present(reason) if backup.made <= now), default=None)
        if last and now - last.made < INTERVAL:
            return False
        progress = _progress(self._data / DATABASE)
        return progress is None or progress != (_progress(last.path) if last else {})

    def _present(self, *reasons: str) -> list[Backup]:
        """Oldest first."""
        found = []
        for path in self.folder.glob("recamara-*.sqlite3"):
            if (named := _NAME.fullmatch(path.name)) and named["reason"] in reasons:
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(named["stamp"], STAMP).astimezone(), path, named["reason"]))
        return sorted(found)

    def _check_room(self) -> None:
        """A backup must never be what fills the disk and stops the game."""
        size = sum(file.stat().st_size for file in self._data.glob(f"{DATABASE}*"))
        self.folder.mkdir(exist_ok=True)
        if shutil.disk_usage(self.folder).free < 2 * size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(self.folder))

    def _prune(self, made: Path, wanted: list[Backup]) -> None:
        kept = {made, *(backup.path for backup in wanted)}
        room = max(SIZES_KEPT * made.stat().st_size, LEAST_ROOM)
        if sum(path.stat().st_size for path in kept) > room:
            kept = _fitting(made, self._present(_REASON), wanted, room)
        own = (backup.path for backup in self._present(_REASON, _DAMAGED))
        for path in [*(path for path in own if path not in kept), *self._cut_short()]:
            # Windows will not delete a file that another program has open. It goes next time.
            with suppress(PermissionError):
                path.unlink(missing_ok=True)

    def _cut_short(self) -> Iterator[Path]:
        """The unfinished files of its own backups, and of a `recamara backup` that was killed a while ago."""
        yield from self.folder.glob(f"recamara-*-{_REASON}*.sqlite3.*.partial*")
        for path in self.folder.glob("recamara-*-backup.sqlite3.*.partial*"):
            with suppress(FileNotFoundError):
                if datetime.now() - datetime.fromtimestamp(path.stat().st_mtime) > INTERVAL:
                    yield path


def _thinned(good: list[Backup]) -> list[Backup]:
    last_of_each_day = list({backup.made.date(): backup for backup in good}.values())
    return last_of_each_day[-DAYS_KEPT:] + good[-LATEST_KEPT:]


def _fitting(made: Path, good: list[Backup], wanted: list[Backup], room: int) -> set[Path]:
    """The latest good one and one that is a week old always stay. Then, as far as there is room, the one that will next
    be a week old, the last of an earlier day, and the latest of the rest.
    """
    now = datetime.now().astimezone()
    old = [backup for backup in good if now - backup.made >= REACH] or good[:1]
    before_today = [backup for backup in good if backup.made.date() < now.date()]
    kept = {made, *(backup.path for backup in good[-1:] + old[-1:])}
    for backup in [*good[len(old) :][:1], *before_today[-1:], *sorted(wanted, reverse=True)]:
        if sum(path.stat().st_size for path in kept | {backup.path}) <= room:
            kept.add(backup.path)
    return kept


def _progress(database: Path) -> dict[str, int] | None:
    """How far each table that has been played has got, or None if that cannot be read. A restore makes a new epoch."""
    try:
        with closing(connect(database)) as db:
            return {table.epoch: table.seq for table in list_tables(db) if table.seq}
    except (sqlite3.DatabaseError, *UNREADABLE):
        return None
