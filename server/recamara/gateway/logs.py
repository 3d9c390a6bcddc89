"""The server's log: readable lines, or JSON. Writing it can neither block nor break the game."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Event, Thread
from typing import Any, TextIO, cast

import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor, WrappedLogger

FLUSH_SECONDS = 0.1
MAX_WAITING_LINES = 20_000


class _Spool:
    """Writes from a thread, since a full disk fails a write and selecting text in a Windows console freezes it."""

    def __init__(self, stream: TextIO, render: Callable[[Any], str]) -> None:
        self._stream = stream
        self._render = render
        self._lines: deque[Any] = deque(maxlen=MAX_WAITING_LINES)
        self._closing = Event()
        self._thread = Thread(target=self._run, name="recamara-log", daemon=True)
        self._thread.start()
        self.info = self.warning = self.error = self._lines.append

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        closing = False
        while not closing:
            closing = self._closing.wait(FLUSH_SECONDS)
            if lines := [self._render(self._lines.popleft()) for _ in range(len(self._lines))]:
                with suppress(OSError, ValueError):
                    self._stream.write("\n".join(lines) + "\n")
                    self._stream.flush()


_Line = tuple[float, str, EventDict]
"""When it was logged, its level and its values. It becomes text in the spool's thread, not on the event loop."""


def _line(_: WrappedLogger, level: str, values: EventDict) -> tuple[tuple[_Line], EventDict]:
    return ((time.time(), level, values),), {}


def _readable(parts: _Line) -> str:
    """Values go through `repr`, so a user's name can neither forge a line nor steer the terminal."""
    at, level, values = parts
    event, traceback = values.pop("event"), values.pop("exception", None)
    line = _opening(int(at), level, event)
    line += "".join([f" {key}={value!r}" for key, value in values.items() if value is not None])
    return line + "".join([f"\n    {repr(row)[1:-1]}" for row in traceback.splitlines()]) if traceback else line


@lru_cache(maxsize=1)
def _opening(second: int, level: str, event: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(second))} {level:<7} {event:<8}"


@contextmanager
def open_log(stream: TextIO, *, json: bool = False, level: str = "info") -> Iterator[FilteringBoundLogger]:
    processors: list[Processor] = [structlog.processors.format_exc_info]
    if json:
        stamp = structlog.processors.TimeStamper(fmt="iso")
        processors += [structlog.processors.add_log_level, stamp, structlog.processors.JSONRenderer()]
    else:
        processors.append(_line)
    spool = _Spool(stream, str if json else _readable)
    try:
        yield _logger(spool, processors, level)
    finally:
        spool.close()


def silent_log() -> FilteringBoundLogger:
    return _logger(structlog.ReturnLogger(), [], "critical")


def _logger(output: WrappedLogger, processors: list[Processor], level: str) -> FilteringBoundLogger:
    wrapper = structlog.make_filtering_bound_logger(level)
    return cast(FilteringBoundLogger, structlog.wrap_logger(output, processors, wrapper).bind())
