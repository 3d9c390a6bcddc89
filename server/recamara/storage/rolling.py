"""The backups that a server makes by itself: hourly while there is play, and never more than a few."""

import asyncio
import errno
import os
import re
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from recamara.storage.backups import back_up
from recamara.storage.database import DATABASE, connect
from recamara.storage.errors import StorageError
from recamara.storage.files import BACKUPS, STAMP
from recamara.storage.tables import list_tables

CHECK_SECONDS = 60
INTERVAL = timedelta(hours=1)
LATEST_KEPT = 4
DAYS_KEPT = 8
"""Besides the latest backups, the last one of each of this many days of play is kept."""

_REASON = "automatic"
_NAME = re.compile(r"recamara-(?P<stamp>[\d-]{24})-(?P<reason>backup|automatic)\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    path: Path
    automatic: bool


class RollingBackups:
    """`failed` says that the latest attempt did."""

    def __init__(self, data: Path, *, automatic: bool) -> None:
        self.folder = data / BACKUPS
        self.automatic = automatic
        self.failed = False
        self._data = data

    def latest(self) -> datetime | None:
        """When the server, or `recamara backup`, last made one in the folder."""
        return max((backup.made for backup in self._present()), default=None)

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
        """Make a backup if one is due, and only then delete the server's own older ones."""
        now = datetime.now().astimezone()
        # One from the future, left by a wrong clock, must not put off the next.
        last = max((backup for backup in self._present() if backup.automatic and backup.made <= now), default=None)
        if last and now - last.made < INTERVAL:
            return None
        if _progress(self._data / DATABASE) == (_progress_saved(last.path) if last else {}):
            return None
        self._check_room()
        made = back_up(self._data, reason=_REASON)
        self._prune(sparing=made)
        return made

    def _present(self) -> list[Backup]:
        found = []
        for path in self.folder.glob("recamara-*.sqlite3"):
            if named := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    made = datetime.strptime(named["stamp"], STAMP).astimezone()
                    found.append(Backup(made, path, named["reason"] == _REASON))
        return found

    def _check_room(self) -> None:
        """A backup must never be what fills the disk and stops the game."""
        size = sum(file.stat().st_size for file in self._data.glob(f"{DATABASE}*"))
        self.folder.mkdir(exist_ok=True)
        if shutil.disk_usage(self.folder).free < 2 * size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(self.folder))

    def _prune(self, sparing: Path) -> None:
        own = sorted(backup for backup in self._present() if backup.automatic)
        last_of_each_day = list({backup.made.date(): backup for backup in own}.values())
        kept = {backup.path for backup in own[-LATEST_KEPT:] + last_of_each_day[-DAYS_KEPT:]} | {sparing}
        cut_short = self.folder.glob(f"recamara-*-{_REASON}.sqlite3.*.partial*")
        for path in [*(backup.path for backup in own if backup.path not in kept), *cut_short]:
            # Windows will not delete a file that another program has open. It goes next time.
            with suppress(PermissionError):
                path.unlink(missing_ok=True)


def _progress(database: Path) -> dict[str, int]:
    """How far each table that has been played has got. A restored table has a new epoch."""
    with closing(connect(database)) as db:
        return {table.epoch: table.seq for table in list_tables(db) if table.seq}


def _progress_saved(backup: Path) -> dict[str, int] | None:
    """None for a backup that can no longer be read, which is as good as no backup."""
    try:
        return _progress(backup)
    except sqlite3.DatabaseError:
        return None
