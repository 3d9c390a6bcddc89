"""How far a long job has got. The job reports as it goes, and whoever started it may watch."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypeVar

T = TypeVar("T")

Stage = Literal[
    "unpack", "check_file", "check_log", "check_pictures", "copy_file", "copy_log", "copy_pictures", "clear_up"
]
Watcher = Callable[[Stage, float | None], object]
"""Is given the part of the stage that is done, or None if there is no telling. It can end the job by raising."""

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda stage, done: None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


def report(stage: Stage, done: float | None = None) -> None:
    _watcher.get()(stage, done)


def counted(stage: Stage, items: Iterable[T], total: int) -> Iterator[T]:
    for done, item in enumerate(items, start=1):
        yield item
        report(stage, done / max(total, done))
