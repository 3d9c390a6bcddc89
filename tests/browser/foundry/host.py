"""The stand-in's server. Like Foundry's, it copies every write to every page and stamps who sent a socket message."""

import json
import mimetypes
import ssl
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import trustme
from websockets.asyncio.server import broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from recamara.gateway.http.packages import KINDS, package_files
from tests.browser.foundry.joining import join_page

STANDIN = Path(__file__).parent / "standin"
PLAYERS_MAY_WRITE = {"ChatMessage", "Actor", "ActiveEffect", "Token", "Combat", "Combatant"}


@dataclass
class World:
    """`emitted` has every message of ours, with its recipients.

    `installed` has "system", "module" or both, each with a version to claim in place of its own, or None.

    `files` has what was uploaded, by path, for anyone to fetch. Only `uploaders` may add to it.

    The server stamps each chat message by its own clock, which is `ahead` of this one by some milliseconds.

    Two faults can be set: what the `silenced` pages send is lost, and a `leaky` world ignores recipients.
    """

    id: str
    generation: int
    dice: bool = False
    installed: dict = field(default_factory=lambda: {"module": None})
    writes: list = field(default_factory=list)
    pages: dict = field(default_factory=dict)
    emitted: list = field(default_factory=list)
    ids: set = field(default_factory=set)
    gms: set = field(default_factory=set)
    folders: set = field(default_factory=set)
    files: dict = field(default_factory=dict)
    uploaders: set = field(default_factory=set)
    silenced: set = field(default_factory=set)
    leaky: bool = False
    ahead: int = 0

    def seed(self, kind, *documents, parent=None):
        self.gms |= {document["_id"] for document in documents if document.get("role") == 4}
        self.uploaders |= self.gms if kind == "User" else set()
        self.write({"action": "create", "type": kind, "parent": parent, "data": documents, "options": {}}, None)

    def configure(self, setting, value):
        self.write({"action": "set", "type": "Setting", "name": setting, "value": json.dumps(value)}, None)

    def send(self, pages, message):
        broadcast(pages, json.dumps(message, ensure_ascii=False))

    def write(self, operation, user):
        """Returns why the write is refused, if it is."""
        if user and user not in self.gms and operation["type"] not in PLAYERS_MAY_WRITE:
            return f"User lacks permission to write a {operation['type']}"
        ids = {(operation.get("parent"), document["_id"]) for document in operation.get("data", [])}
        if operation["action"] == "create":
            if ids & self.ids:
                return "The _id already exists"
            self.ids |= ids
            if user and operation["type"] == "ChatMessage":
                for message in operation["data"]:
                    message["timestamp"] = time.time_ns() // 1_000_000 + self.ahead
        elif operation["type"] != "Actor" and not ids <= self.ids:
            return f"The {operation['type']} does not exist"
        elif operation["action"] == "delete":
            self.ids -= ids
        self.writes.append(operation | {"kind": "write", "user": user})
        self.send(list(self.pages), self.writes[-1])
        return None

    def store(self, message, user):
        """Makes a folder, or a file in one. Returns why it is refused, if it is."""
        folder = message["folder"]
        if user not in self.uploaders:
            return "User lacks permission to upload"
        if "name" not in message:
            if folder in self.folders:
                return "EEXIST: file already exists"
            self.folders.add(folder)
        elif folder in self.folders:
            self.files[f"{folder}/{message['name']}"] = bytes(message["bytes"])
        else:
            return "Target directory does not exist"
        return None

    def emit(self, message, sender):
        if message["channel"].startswith(("module.", "system.")):
            self.emitted.append(message)
        recipients = (not self.leaky and message.get("recipients")) or self.pages.values()
        pages = [page for page, user in self.pages.items() if page is not sender and user in recipients]
        stamped = {"kind": "emit", "channel": message["channel"], "data": message["data"], "sender": self.pages[sender]}
        self.send(pages, stamped)

    def announce(self, user, active):
        if user not in self.pages.values():
            self.send(list(self.pages), {"kind": "presence", "user": user, "active": active})

    async def attend(self, page, user):
        self.announce(user, True)
        self.pages[page] = user
        about = {"id": self.id, "generation": self.generation, "dice": self.dice, "online": list(self.pages.values())}
        self.send([page], {"kind": "world", "writes": self.writes, "installed": self.installed, **about})
        with suppress(ConnectionClosed):
            async for text in page:
                if page in self.silenced:
                    continue
                message = json.loads(text)
                if message["kind"] == "emit":
                    self.emit(message, page)
                else:
                    error = (self.store if message["kind"] == "file" else self.write)(message, user)
                    self.send([page], {"kind": "done", "error": error, "request": message["request"]})
        del self.pages[page]
        self.announce(user, False)


@cache
def built_packages():
    """The files of each kind of package, as Foundry gets them from this checkout."""
    return {kind: package_files(kind) for kind in KINDS}


def static_file(files, worlds, _connection, request):
    _, _, path, query, _ = urlsplit(request.path)
    if path == "/standin/join":
        return join_page(next(iter(worlds.values()), None), dict(parse_qsl(query)))
    files = files | {f"/standin/{name}": data for world in worlds.values() for name, data in world.files.items()}
    if path in files:
        kind = "text/javascript" if path.endswith(".mjs") else mimetypes.guess_type(path)[0] or "text/html"
        return Response(200, "OK", Headers({"Content-Type": f"{kind}; charset=utf-8"}), files[path])
    return None if path == "/socket" else Response(404, "Not Found", Headers())


@asynccontextmanager
async def host(worlds, tls=False, packages=None):
    """Serves `worlds` (by id) from one origin, which it yields, with `packages` installed or else this checkout's."""
    files = {f"/standin/{file.name}": file.read_bytes() for file in STANDIN.iterdir()}
    files["/standin/icons/svg/mystery-man.svg"] = files["/standin/portrait.svg"]
    files |= {"/standin/game": files["/standin/index.html"], "/standin/setup": b"Game Worlds"}
    for kind, package in (packages or built_packages()).items():
        files |= {f"/{kind}s/recamara/{name}": content for name, content in package.items()}

    async def attend(page):
        query = dict(parse_qsl(urlsplit(page.request.path).query))
        await worlds[query["world"]].attend(page, query["user"])

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER) if tls else None
    if context:
        trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    answer = partial(static_file, files, worlds)
    async with serve(attend, "127.0.0.1", 0, process_request=answer, ssl=context, open_timeout=None) as server:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
