"""HTTP responses: the kinds of file that are served, and the headers that all of them carry."""

import zlib
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

# Not `mimetypes`: on Windows it reads the registry, where scripts are often text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


def respond(status: HTTPStatus, body: bytes = b"", suffix: str = ".txt", **extra: str) -> Response:
    headers = Headers({**_HEADERS, "Content-Type": _TYPES[suffix], "Content-Length": str(len(body)), **extra})
    return Response(status.value, status.phrase, headers, body)


def respond_with_file(request: Request, body: bytes, suffix: str) -> Response:
    tag = f'"{zlib.crc32(body):x}-{len(body):x}"'
    if tag in request.headers.get_all("If-None-Match"):
        return Response(304, "Not Modified", Headers({**_HEADERS, "ETag": tag}))
    return respond(HTTPStatus.OK, body, suffix, ETag=tag)


def servable_files(folder: Path) -> dict[str, Path]:
    """By their names within the folder."""
    found = (file for file in sorted(folder.rglob("*")) if file.suffix in _TYPES and file.is_file())
    return {file.relative_to(folder).as_posix(): file for file in found}
