"""A table's link, as the server prints it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
TABLE_PATH = re.compile(r"(.*/t/[^/]+)(?:/|/ws)?")


class Address(NamedTuple):
    socket_url: str
    token: str


def parse_link(link: str) -> Address:
    """Raises ValueError, with a message that never repeats the link, since it holds the token."""
    # A terminal or a chat wraps long links, and people paste them with the quotes around them.
    url = urlsplit("".join(link.split()).strip("\ufeff\"'<>"))
    path = TABLE_PATH.fullmatch(url.path)
    token = parse_qs(url.fragment).get("token")
    if url.scheme not in SOCKET_SCHEMES or not url.hostname or url.port == 0 or not path or not token:
        raise ValueError("a link looks like http://HOST:PORT/t/TABLE/#token=TOKEN")
    return Address(f"{SOCKET_SCHEMES[url.scheme]}://{url.netloc}{path[1]}/ws", token[0])
