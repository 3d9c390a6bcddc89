"""Running the server in the foreground until Ctrl-C."""

import asyncio
import errno
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path

from recamara.cli.common.problems import describe
from recamara.cli.common.remembered import remember_address
from recamara.cli.common.terminal import fail, say, tr
from recamara.gateway import Server
from recamara.storage.errors import TableDamaged

COLLECT_AFTER = 20_000
SWITCH_SECONDS = 0.001
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


async def run_until_stopped(
    serving: AbstractAsyncContextManager[Server], data: Path, host: str, port: int, greet: Callable[[str], None]
) -> None:
    """`greet` is given the address for links, once the server is listening."""
    # A command makes no cycles, yet at its default pace the collector takes a tenth of a busy server's time.
    # Its second generation is then collected as often as it can be, or one pass would stop every table for 100 ms.
    gc.set_threshold(COLLECT_AFTER, 0, 250)
    # While a thread computes, the event loop waits this long for the interpreter after each of its system calls.
    sys.setswitchinterval(SWITCH_SECONDS)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        try:
            server = await stack.enter_async_context(serving)
        except OSError as error:
            if error.filename:
                raise
            fail(_cannot_listen(error, host, port))
        server.lobby.services.on_damage = lambda name: say(describe(TableDamaged(name)), bold=True)
        address = server.lobby.services.public_url or server.url
        remember_address(data, address)
        say(tr(f"Recámara is running at {address}", f"Recámara está en marcha en {address}"), bold=True)
        say(tr(f"Its data is in {data}", f"Sus datos están en {data}"))
        greet(address)
        say()
        say(
            tr(
                "Leave this window open while you play. Ctrl-C stops the server.",
                "Deja esta ventana abierta mientras jugáis. Ctrl-C detiene el servidor.",
            )
        )
        await stop.wait()
    say(tr("Stopped. Everything is saved.", "Detenido. Todo está guardado."))


def _cannot_listen(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return tr(
            f"Port {port} is already in use. Close the program that has it, or choose another with --port.",
            f"El puerto {port} ya está en uso. Cierra el programa que lo ocupa, o elige otro con --port.",
        )
    return tr(f"Cannot listen on {host}:{port}: {error}", f"No se puede escuchar en {host}:{port}: {error}")
