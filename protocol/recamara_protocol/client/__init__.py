"""A seat at a table for a bot or a tool. It keeps the state, and rides out dropped connections."""

import asyncio
import random
import secrets
import time
from base64 import b64decode
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import Any, Literal, NamedTuple, Self, overload
from urllib.parse import urlsplit

import msgspec
from msgspec import UNSET
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from recamara_protocol import queries as q
from recamara_protocol.base import PROTOCOL, Topic
from recamara_protocol.client.link import parse_link
from recamara_protocol.client.reading import merge, read
from recamara_protocol.commands import Command, Request
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Entry, Error, Hello, Presence, Welcome
from recamara_protocol.views import StateView

Status = Literal["online", "offline", "missed"]
"""`missed` means that some entries could not be replayed. The state is right all the same."""

CONFIRM_AFTER = 30
WELCOME_WITHIN = 20
FIRST_RETRY = 0.25
SLOWEST_RETRY = 15
FINAL_CODES = {"unauthorized", "unsupported_protocol", "invalid", "forbidden"}
LOOPBACK = {"localhost", "127.0.0.1", "::1"}
RESULTS = {kind.__name__: kind for kind in q.Result.__subclasses__()}


class Waiting(NamedTuple):
    request: Request
    # Wall time, since a monotonic clock stands still while a laptop sleeps.
    since: float
    reply: asyncio.Future[dict[str, Any]]


class Client:
    """Use it in `async with`, which raises ConnectionError or a Refusal if the first connection fails.

    Later drops are mended without a word, except to `on_status`. A refused token ends the client: whatever is
    waiting on it raises the Refusal. Entries pile up until they are read, with `async for` or `received()`.
    """

    welcome: Welcome
    state: StateView
    _socket: ClientConnection

    def __init__(
        self,
        link: str,
        *,
        as_user: str | None = None,
        as_observer: bool = False,
        topics: Iterable[Topic] | None = None,
        since: int | None = None,
        epoch: str | None = None,
        on_status: Callable[[Status], None] = lambda status: None,
    ) -> None:
        self._url, token = parse_link(link)
        self._hello = Hello(
            protocol=PROTOCOL,
            token=token,
            as_user=UNSET if as_user is None else as_user,
            as_role="observer" if as_observer else UNSET,
            epoch=epoch,
            since=since,
            topics=None if topics is None else list(topics),
        )
        self._on_status = on_status
        self._online = False
        self._waiting: dict[str, Waiting] = {}
        self._entries: deque[Entry] = deque()
        self._news = asyncio.Event()
        self._ended: Exception | None = None
        self.presence: Presence | None = None

    async def __aenter__(self) -> Self:
        await self._greet()
        self._task = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._end(ConnectionError("the client is closed"))
        await self._socket.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Entry:
        while not self._entries:
            if isinstance(self._ended, ConnectionError):
                raise StopAsyncIteration
            if self._ended:
                raise self._ended
            self._news.clear()
            await self._news.wait()
        return self._entries.popleft()

    def received(self) -> list[Entry]:
        """Take the entries that have come and not been read, without waiting for more."""
        return [self._entries.popleft() for _ in range(len(self._entries))]

    async def send(self, command: Command) -> int:
        """Give a command, and return its entry's `seq` once `state` shows it. It acts once, or raises a Refusal."""
        return int((await self._request(command))["seq"])

    @overload
    async def ask(self, query: q.Odds) -> q.OddsResult: ...
    @overload
    async def ask(self, query: q.Rulebook) -> q.RulebookResult: ...
    @overload
    async def ask(self, query: q.PreviewSheet) -> q.PreviewSheetResult: ...
    @overload
    async def ask(self, query: q.PreviewImport) -> q.PreviewImportResult: ...
    @overload
    async def ask(self, query: q.History) -> q.HistoryResult: ...
    @overload
    async def ask(self, query: q.PreviewUndo) -> q.PreviewUndoResult: ...
    @overload
    async def ask(self, query: q.Forecast) -> q.ForecastResult: ...
    @overload
    async def ask(self, query: q.DiceStats) -> q.DiceStatsResult: ...
    @overload
    async def ask(self, query: q.ListLinks) -> q.ListLinksResult: ...
    @overload
    async def ask(self, query: q.CreateLink) -> q.CreateLinkResult: ...
    @overload
    async def ask(self, query: q.ExportTable) -> q.ExportTableResult: ...
    @overload
    async def ask(self, query: q.LastBackup) -> q.LastBackupResult: ...
    @overload
    async def ask(self, query: q.RepairTable) -> q.RepairTableResult: ...
    @overload
    async def ask(self, query: q.Host) -> q.HostResult: ...
    @overload
    async def ask(self, query: q.SetPhones) -> q.SetPhonesResult: ...
    @overload
    async def ask(self, query: q.Query) -> q.Result: ...
    async def ask(self, query: q.Query) -> q.Result:
        return read(await self._request(query), RESULTS.get(f"{type(query).__name__}Result", q.Result))

    async def export(self) -> AsyncIterator[bytes]:
        """The table's file, piece by piece. A dropped connection ends it with a `stale` Refusal."""
        for part in count():
            result = await self.ask(q.ExportTable(part=part))
            yield b64decode(result.data)
            if not result.more:
                return

    async def _request(self, request: Request) -> dict[str, Any]:
        if self._ended:
            raise self._ended
        request = replace(request, id=request.id or secrets.token_urlsafe(12))
        if request.id in self._waiting:
            raise ValueError(f"a request with the id {request.id!r} is still waiting")
        waiting = self._waiting[request.id] = Waiting(request, time.time(), asyncio.Future())
        try:
            await self._post(request)
            return await waiting.reply
        finally:
            del self._waiting[request.id]

    async def _post(self, request: Request) -> None:
        frame = msgspec.json.encode(request)
        if self._online:
            with suppress(ConnectionClosed):
                await self._socket.send(frame, text=True)

    async def _greet(self) -> None:
        proxy: Literal[True] | None = None if urlsplit(self._url).hostname in LOOPBACK else True
        try:
            socket = await connect(self._url, compression=None, max_size=None, close_timeout=2, proxy=proxy)
            try:
                async with asyncio.timeout(WELCOME_WITHIN):
                    await socket.send(msgspec.json.encode(self._hello), text=True)
                    while (frame := msgspec.json.decode(await socket.recv())).get("type") != "welcome":
                        if frame.get("type") == "error":
                            raise refusal(frame)
            except BaseException:
                socket.transport.abort()
                raise
        except (OSError, WebSocketException, ValueError) as error:
            raise ConnectionError(f"cannot reach {self._url}: {str(error) or type(error).__name__}") from error

        self._socket = socket
        self.welcome = read(frame, Welcome)
        self.state = self.welcome.state
        self._on_status("online")
        # Otherwise a replay follows, and the cursor moves with it in case it is cut off too.
        if self._hello.since is None or self._hello.epoch not in (None, self.welcome.epoch):
            self._hello = replace(self._hello, since=self.welcome.seq)
        self._hello = replace(self._hello, epoch=self.welcome.epoch)

    async def _run(self) -> None:
        try:
            while True:
                await self._listen()
                self._on_status("offline")
                await self._reconnect()
        except Exception as error:
            self._socket.transport.abort()
            self._end(error)

    async def _reconnect(self) -> None:
        longest = FIRST_RETRY
        while True:
            await asyncio.sleep(random.uniform(longest / 4, longest))
            longest = min(longest * 2, SLOWEST_RETRY)
            try:
                return await self._greet()
            except ConnectionError:
                continue
            except Refusal as refused:
                if refused.code in FINAL_CODES:
                    raise

    async def _listen(self) -> None:
        self._online = True
        for request, since, _ in list(self._waiting.values()):
            too_late = isinstance(request, Command) and time.time() - since > CONFIRM_AFTER
            await self._post(replace(request, confirm=True) if too_late else request)
        if self.presence:
            await self._post(q.FollowPresence(id="presence"))
        with suppress(ConnectionClosed):
            async for message in self._socket:
                self._hear(msgspec.json.decode(message))
        self._online = False
        if self._socket.close_code == CloseCode.MESSAGE_TOO_BIG and self._waiting:
            # Sent again, it would close every later connection too.
            largest = max(self._waiting.values(), key=lambda waiting: len(msgspec.json.encode(waiting.request)))
            self._settle({"type": "error", "id": largest.request.id, "code": "invalid", "message": "Frame too large."})

    def _hear(self, frame: dict[str, Any]) -> None:
        match frame.get("type"):
            case "entry":
                entry = read(frame, Entry)
                if entry.changes:
                    self.state = merge(self.state, entry.changes)
                self._hello = replace(self._hello, since=entry.seq)
                self._entries.append(entry)
                self._news.set()
            case "caught_up":
                self._hello = replace(self._hello, since=frame["seq"])
                if not frame["complete"]:
                    self._on_status("missed")
            case "presence":
                self.presence = read(frame, Presence)
            case "ok" | "result" | "error":
                self._settle(frame)

    def _settle(self, frame: dict[str, Any]) -> None:
        replies = {key: waiting.reply for key, waiting in self._waiting.items() if not waiting.reply.done()}
        # The server answers in order, so a frame too broken to give its id is the oldest one waiting.
        oldest = next(iter(replies), "") if frame.get("code") == "invalid" else ""
        if reply := replies.get(frame.get("id") or oldest):
            if frame["type"] == "error":
                reply.set_exception(refusal(frame))
            else:
                reply.set_result(frame)

    def _end(self, error: Exception) -> None:
        self._ended = self._ended or error
        self._online = False
        self._news.set()
        for waiting in self._waiting.values():
            if not waiting.reply.done():
                waiting.reply.set_exception(self._ended)


def refusal(frame: dict[str, Any]) -> Refusal:
    error = read(frame, Error)
    return Refusal(
        error.code,
        error.message,
        field=error.field,
        cause=error.cause,
        value=error.value,
        character=error.character,
        forceable=error.forceable,
    )
