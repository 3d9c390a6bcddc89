"""The port for a start that names none: the usual one, or another that the GM has accepted."""

import errno
import socket
from pathlib import Path

from recamara.cli.common.dialogue import confirm
from recamara.cli.common.options import DEFAULT_PORT, LAST_PORT
from recamara.cli.common.remembered import load_choices, save_choices
from recamara.cli.common.terminal import say, tr


def choose_port(data: Path, host: str) -> int:
    """If the GM wants no other, this is the port that is taken, and starting the server says so."""
    port = load_choices(data).port or DEFAULT_PORT
    if not _is_taken(host, port):
        return port
    free = next((other for other in range(port + 1, LAST_PORT + 1) if not _is_taken(host, other)), None)
    if free is None:
        return port
    say()
    say(
        tr(
            f"Another program is using port {port}. On a new port, Foundry and the players will need new links.",
            f"Otro programa usa el puerto {port}. Con otro puerto, Foundry y los jugadores necesitarán enlaces nuevos.",
        )
    )
    if not confirm(tr(f"Use port {free} from now on?", f"¿Usar el puerto {free} a partir de ahora?")):
        return port
    save_choices(data, port=free)
    return free


def _is_taken(host: str, port: int) -> bool:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        # Windows denies access to the ports that Hyper-V and WSL reserve.
        return error.errno in (errno.EADDRINUSE, errno.EACCES)
    return False
