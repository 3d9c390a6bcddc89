"""Writing a file whole or not at all, and naming backups."""

import errno
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

BACKUPS = "backups"
STAMP = "%Y-%m-%d-%H%M%S-%f"
"""The local time in a backup's name."""
STEP_BYTES = 4 * 2**20
"""A server's commits wait while the disk takes a large file all at once, so a copy goes there in steps."""


def backup_path(folder: Path, reason: str) -> Path:
    folder.mkdir(exist_ok=True)
    return folder / f"recamara-{datetime.now():{STAMP}}-{reason}.sqlite3"


def marked_damaged(backup: Path) -> Path:
    return backup.with_stem(f"{backup.stem}-damaged")


def is_marked_damaged(backup: Path) -> bool:
    return backup.stem.endswith("-damaged")


@contextmanager
def steady_writer(file: Path) -> Iterator[Callable[[bytes], None]]:
    """Writes a large file, and sends it to the disk `STEP_BYTES` at a time."""
    with file.open("wb") as output:

        def write(data: bytes) -> None:
            output.write(data)
            if output.tell() % STEP_BYTES < len(data):
                os.fsync(output.fileno())

        yield write


def empty_steadily(file: Path) -> None:
    """Deleting a large file at once holds the disk up as writing it would."""
    with file.open("r+b") as emptied:
        for size in reversed(range(0, file.stat().st_size, STEP_BYTES)):
            emptied.truncate(size)
            os.fsync(emptied.fileno())


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """A file to write and close, which becomes `target` once it is on disk. Nothing is ever overwritten."""
    if target.exists():
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(exist_ok=False)
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        # A failed write names no file, and the partial one's name would mean nothing to anyone.
        raise OSError(error.errno, error.strerror, str(target)) from error
