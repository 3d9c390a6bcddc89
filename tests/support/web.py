"""Plain HTTP requests, with the path sent exactly as given."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

from tests.support.sockets import PATIENCE


async def get(url, path, headers=None, tls=None):
    """Return the response, with its `body` read."""

    def fetch():
        address = urlsplit(url).netloc
        connection = HTTPSConnection(address, context=tls) if tls else HTTPConnection(address)
        connection.timeout = PATIENCE
        with closing(connection):
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    return await asyncio.to_thread(fetch)
