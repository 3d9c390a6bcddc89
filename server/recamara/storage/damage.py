"""Which tables have been found damaged. Each has an empty file, which outlasts a restart and any process can see."""

from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

import msgspec

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, msgspec.DecodeError)
"""What reading damaged data can raise."""

_PREFIX = "damaged-table-"

passed_over: ContextVar[set[int]] = ContextVar("passed_over")
"""Whoever sets it learns the keys of the tables in which a reading of the journal passed over an entry."""


def pass_over(table_key: int) -> None:
    passed_over.get(set()).add(table_key)


def damaged_tables(data: Path) -> set[int]:
    keys = (file.name.removeprefix(_PREFIX) for file in data.glob(f"{_PREFIX}*"))
    return {int(key) for key in keys if key.isdecimal()}


def note_damage(data: Path, table_keys: Iterable[int]) -> None:
    """A full disk must not fail the reading that found it."""
    for key in table_keys:
        with suppress(OSError):
            (data / f"{_PREFIX}{key}").touch()


def forget_damage(data: Path, table_keys: Iterable[int]) -> None:
    for key in table_keys:
        with suppress(OSError):
            (data / f"{_PREFIX}{key}").unlink()


def require(sound: bool, problem: str) -> None:
    if not sound:
        raise ValueError(problem)
