"""A client that speaks raw JSON, so that tests see exactly what is on the wire."""

import asyncio
import json
import secrets
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30


async def until(condition):
    """Wait for something that no frame announces, and return it."""
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


def unpack(packed):
    """The text of one frame as the server packs it."""
    return packed[{126: 4, 127: 10}.get(packed[1], 2) :]


def merge(state, changes):
    """Apply an entry's `changes` as a client does. An empty collection is left out, as in a welcome."""
    merged = {**state, **changes}
    for part in changes.keys() - {"settings", "clock", "encounter", "clues", "scene"}:
        merged[part] = {key: value for key, value in (state.get(part, {}) | changes[part]).items() if value is not None}
        if not merged[part] and part not in ("characters", "prompts"):
            del merged[part]
    return merged


class Socket:
    """Keeps every frame in `frames`, and `state` merged up to date. Await `settle()` before reading either."""

    def __init__(self, connection):
        self.connection = connection
        self.frames = []
        self.welcome = self.state = None
        self._taken = set()
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, max_size=None, proxy=None, ping_interval=None, **options))

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.connection:
                frame = json.loads(text)
                self.frames.append(frame)
                if frame["type"] == "welcome":
                    self.welcome, self.state = frame, frame["state"]
                elif frame["type"] == "entry" and "changes" in frame:
                    self.state = merge(self.state, frame["changes"])
                self._news.set()
        self._news.set()

    async def send(self, frame):
        """Send a dict as JSON, and text or bytes as they are."""
        await self.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)

    async def take(self, *types, **fields):
        """The first frame not yet taken that has one of these types and all of these fields, once it comes."""
        index = 0
        async with asyncio.timeout(PATIENCE):
            while True:
                while index < len(self.frames):
                    frame = self.frames[index]
                    if index not in self._taken and frame["type"] in types and fields.items() <= frame.items():
                        self._taken.add(index)
                        return frame
                    index += 1
                if self._reader.done():
                    raise ConnectionError(f"closed before {types} {fields}; the last frames: {self.frames[-3:]}")
                self._news.clear()
                await self._news.wait()

    async def hello(self, token, **fields):
        """Return the welcome or the error."""
        await self.send({"type": "hello", "protocol": 1, "token": token, **fields})
        return await self.take("welcome", "error")

    async def request(self, type, /, **fields):
        """Return the reply, whatever it is: `ok`, `result` or `error`."""
        frame = {"type": type, "id": secrets.token_hex(6), **fields}
        await self.send(frame)
        return await self.take("ok", "result", "error", id=frame["id"])

    async def do(self, type, /, **fields):
        """Give a command that must be accepted, and return this socket's entry for it, if it got one."""
        reply = await self.request(type, **fields)
        assert reply["type"] == "ok", reply
        return next((f for f in reversed(self.frames) if f["type"] == "entry" and f["seq"] == reply["seq"]), None)

    async def ask(self, type, /, **fields):
        reply = await self.request(type, **fields)
        assert reply["type"] == "result", reply
        return reply

    async def refused(self, type, /, **fields):
        """Make a request that must be refused, and return the error."""
        reply = await self.request(type, **fields)
        assert reply["type"] == "error", reply
        return reply

    async def settle(self):
        """Wait for whatever the server has sent so far, leaving no trace in `frames`. Returns the state."""
        pong = await self.ask("ping")
        index = self.frames.index(pong)
        del self.frames[index]
        self._taken = {taken - (taken > index) for taken in self._taken if taken != index}
        return self.state

    @property
    def entries(self):
        return [frame for frame in self.frames if frame["type"] == "entry"]

    def events(self, type=None):
        return [event for entry in self.entries for event in entry["events"] if type in (None, event["type"])]

    async def closed(self):
        """Wait for the server to close the socket, and return the close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.connection.close_code

    async def close(self):
        await self.connection.close()
        await self._reader
