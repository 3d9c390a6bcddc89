"""Tickets: each leads to a link once, within two minutes, so that no token goes in a browser's command line.

They are files, since a second `recamara` makes one for the server that is already running. The link in a file is
masked with its ticket, so the data folder still gives no token away.
"""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path

FOLDER = "tickets"
SECONDS = 120


def issue(data: Path, target: str) -> str:
    """A new ticket, which `redeem` turns into `target`."""
    (data / FOLDER).mkdir(mode=0o700, exist_ok=True)
    _remove_expired(data)
    ticket = secrets.token_hex(24)
    _file(data, ticket).write_bytes(_masked(target.encode(), ticket))
    return ticket


def redeem(data: Path, ticket: str) -> str | None:
    """None if it is unknown, spent or too old."""
    file = _file(data, ticket)
    try:
        masked = file.read_bytes()
        too_old = _has_expired(file)
        file.unlink()
    except OSError:
        return None
    return None if too_old else _masked(masked, ticket).decode()


def _remove_expired(data: Path) -> None:
    for file in (data / FOLDER).glob("*"):
        with suppress(OSError):
            if _has_expired(file):
                file.unlink()


def _has_expired(file: Path) -> bool:
    return abs(time.time() - file.stat().st_mtime) > SECONDS


def _file(data: Path, ticket: str) -> Path:
    return data / FOLDER / hashlib.sha256(ticket.encode()).hexdigest()


def _masked(text: bytes, ticket: str) -> bytes:
    """Doing it twice gives the text back. A ticket is random and masks one text, so this is a one-time pad."""
    pad = hashlib.shake_256(ticket.encode()).digest(len(text))
    return bytes(one ^ other for one, other in zip(text, pad, strict=True))
