"""Everything served over plain HTTP: the dashboard, the Foundry packages and the health check."""

import asyncio
import re
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from pathlib import Path

from websockets.http11 import Request, Response

from recamara.addresses import parse_origin
from recamara.gateway.http.joining import JoinedFiles, web_sources
from recamara.gateway.http.packages import KINDS, Package
from recamara.gateway.http.requests import path_of
from recamara.gateway.http.responses import respond, respond_with_file
from recamara.gateway.rooms.services import Services
from recamara.storage import tickets

_FRONT_PAGE = """Recámara is running. Open your table's link, which looks like /t/NAME/#token=…
Recámara está en marcha. Abre el enlace de tu mesa, que tiene la forma /t/NOMBRE/#token=…
"""
_SPENT_TICKET = """This address works once, for two minutes. Open the link in Recámara's window, or start it again.
Esta dirección vale una sola vez, durante dos minutos. Abre el enlace de la ventana de Recámara, o vuelve a iniciarla.
"""
_JOINED = {"/all.mjs": "/web/dashboard/main.mjs", "/all.css": "/web/dashboard/main.css"}


class Pages:
    """A request only ever picks from the files listed beforehand, so no path can leave their folders."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._packages = [Package(kind) for kind in KINDS]

    @cached_property
    def _files(self) -> dict[str, Path]:
        return web_sources()

    @cached_property
    def _joined(self) -> JoinedFiles:
        return JoinedFiles(self._files)

    async def get(self, request: Request) -> Response:
        path = path_of(request)
        if path == "/health":
            response = respond(HTTPStatus.OK, b"ok\n")
            # Foundry's page asks from another origin, to tell a stopped server from a blocked socket.
            response.headers["Access-Control-Allow-Origin"] = "*"
            return response
        if path == "/":
            return respond(HTTPStatus.OK, _FRONT_PAGE.encode())
        if ticket := re.fullmatch(r"/open/(\w+)", path):
            return self._redeem(ticket[1])
        if re.fullmatch(r"/t/[a-z0-9-]+", path):
            return respond(HTTPStatus.PERMANENT_REDIRECT, Location=f"{path}/")
        return await asyncio.to_thread(self._get_file, request, path)

    def _get_file(self, request: Request, path: str) -> Response:
        """In a thread, since listing, joining and compressing would hold up every table."""
        for package in self._packages:
            if path == package.manifest_path:
                return respond(HTTPStatus.OK, package.manifest(self._origin(request)), ".json")
            if path == package.zip_path:
                return respond(HTTPStatus.OK, package.zip(self._origin(request)), ".zip")
        if path in _JOINED:
            return respond_with_file(request, self._joined.read(_JOINED[path]), Path(path).suffix)
        # Every table's page is the same one, so a stranger cannot learn which tables exist.
        file = self._files.get("/web/dashboard/index.html" if re.fullmatch(r"/t/[^/]+/", path) else path)
        if file is None:
            return respond(HTTPStatus.NOT_FOUND, b"Not found\n")
        return respond_with_file(request, file.read_bytes(), file.suffix)

    def _redeem(self, ticket: str) -> Response:
        """On the event loop, so that of two requests with one ticket only the first finds it."""
        target = tickets.redeem(self._services.store.data, ticket)
        if target is None:
            return respond(HTTPStatus.GONE, _SPENT_TICKET.encode())
        return respond(HTTPStatus.SEE_OTHER, Location=target)

    def _origin(self, request: Request) -> str:
        if self._services.public_url:
            return self._services.public_url
        scheme = self._services.url.partition(":")[0]
        with suppress(ValueError, LookupError):
            return parse_origin(f"{scheme}://{request.headers['Host']}")
        return self._services.url
