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


_Line = tuple[float, str, str, str, EventDict]
"""Its time, level, event, values already worded, and others. The spool's thread words lines in a run, for less."""


def _line(_: WrappedLogger, level: str, values: EventDict) -> tuple[tuple[_Line], EventDict]:
    return ((time.time(), level, values.pop("event"), "", values),), {}


def _readable(parts: _Line) -> str:
    at, level, event, worded, values = parts
    traceback = values.pop("exception", None)
    line = _opening(int(at), level, event) + worded + _worded(values)
    return line + "".join([f"\n    {repr(row)[1:-1]}" for row in traceback.splitlines()]) if traceback else line


def _worded(values: EventDict) -> str:
    """Values go through `repr`, so a user's name can neither forge a line nor steer the terminal."""
    return "".join([f" {key}={value!r}" for key, value in values.items() if value is not None])


class _InfoLogger(structlog.make_filtering_bound_logger("info")):  # type: ignore[misc]
    def __init__(self, logger: _Spool, processors: list[Processor], context: EventDict) -> None:
        super().__init__(logger, processors, context)
        self._bound = _worded(context)

    def info(self, event: str, **values: Any) -> None:
        """Every request has such a line, and none has a traceback, so it goes straight to the spool."""
        self._logger.info((time.time(), "info", event, self._bound, values))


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
    wrapper = _InfoLogger if level == "info" and not json else structlog.make_filtering_bound_logger(level)
    try:
        yield _logger(spool, processors, wrapper)
    finally:
        spool.close()


def silent_log() -> FilteringBoundLogger:
    return _logger(structlog.ReturnLogger(), [], structlog.make_filtering_bound_logger("critical"))


def _logger(output: WrappedLogger, processors: list[Processor], wrapper: type[Any]) -> FilteringBoundLogger:
    return cast(FilteringBoundLogger, structlog.wrap_logger(output, processors, wrapper).bind())
