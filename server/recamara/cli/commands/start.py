"""`recamara` with no arguments: from a double click to the dashboard."""

import asyncio
import errno
import socket
import sys
import webbrowser
from functools import partial
from pathlib import Path
from threading import Thread

import click
from click.core import ParameterSource

from recamara import gateway
from recamara.addresses import link_url
from recamara.cli.common import options
from recamara.cli.common.dialogue import ask_game, choose, confirm, default_table_name, game_label, show_gm_link
from recamara.cli.common.options import DEFAULT_PORT, LAST_PORT
from recamara.cli.common.problems import describe, explained
from recamara.cli.common.remembered import last_address, load_choices, save_choices
from recamara.cli.common.running import run_until_stopped
from recamara.cli.common.terminal import say, tr
from recamara.cli.foundry.offer import ask_for_folder, offer_or_update, system_status
from recamara.gateway.logs import open_log
from recamara.gateway.rooms.phones import find_addresses
from recamara.storage import tickets
from recamara.storage.database import now, open_database, server_lock, transaction
from recamara.storage.errors import AlreadyServing, BadName, TableExists
from recamara.storage.links import list_links, renew_provisional_link
from recamara.storage.tables import TableRow, add_table, list_tables
from recamara.table import new_state


@click.command()
@options.data
@options.host
@options.port
@options.public_url
def start(data: Path, host: str, port: int, public_url: str | None) -> None:
    """Open a table or make one, serve it, and show its dashboard. `recamara` alone does this."""
    with explained():
        table = _pick_table(data)
        if _is_served(data):
            say(tr("Recámara is already running in another window.", "Recámara ya está en marcha en otra ventana."))
            webbrowser.open(_show_link(data, table, last_address(data)))
            return
        offer_or_update(data)
        earlier_address = last_address(data)
        if click.get_current_context().get_parameter_source("port") is ParameterSource.DEFAULT:
            port = choose_port(data, host)

        def greet(address: str) -> None:
            entrance = _show_link(data, table, address, moved=address != earlier_address)
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[entrance], daemon=True).start()

        with open_log(sys.stderr, level="warning") as log:
            foundry = partial(system_status, data)
            serving = gateway.serve(
                data, host=host, port=port, public_url=public_url, log=log, foundry=foundry, phones=find_addresses
            )
            asyncio.run(run_until_stopped(serving, data, host, port, greet))


def _pick_table(data: Path) -> TableRow:
    with open_database(data) as db:
        tables = list_tables(db)
    if not tables:
        say(tr("Welcome to Recámara. Let's make your table.", "Te damos la bienvenida. Vamos a crear tu mesa."))
        return _make_table(data)
    while True:
        menu = [f"{table.name} - {game_label(table.game)}" for table in tables]
        menu.append(tr("Make a new table", "Crear una mesa nueva"))
        if system_status(data) != "installed":
            menu.append(tr("Install in Foundry", "Instalar en Foundry"))
        picked = choose(tr("Which table?", "¿Qué mesa?"), menu)
        if picked < len(tables):
            return tables[picked]
        if picked == len(tables):
            return _make_table(data)
        ask_for_folder(data)
        say()


def _make_table(data: Path) -> TableRow:
    game = ask_game()
    while True:
        name = click.prompt(tr("The table's name", "Nombre de la mesa"), default=default_table_name())
        try:
            with open_database(data) as db, transaction(db):
                return add_table(db, name, new_state(game), now())
        except (BadName, TableExists) as error:
            say(describe(error))


def _is_served(data: Path) -> bool:
    try:
        with server_lock(data):
            return False
    except AlreadyServing:
        return True


def _show_link(data: Path, table: TableRow, address: str, *, moved: bool = False) -> str:
    """Print a GM's link, and return an address for the browser, whose arguments other accounts can read.

    Tokens are stored hashed, so each start makes one. It replaces the last start's, unless Foundry uses that.
    """
    with open_database(data) as db, transaction(db):
        token = renew_provisional_link(db, table.key, tr("Until the next start", "Hasta el próximo arranque"))
        is_the_only_one = sum(link.role == "gm" for link in list_links(db, table.key)) == 1
    show_gm_link(address, table.id, token, has_system=system_status(data) == "installed")
    if table.world and moved:
        say(
            tr(
                "The address has changed since the last start: paste this link into Foundry.",
                "La dirección ha cambiado desde el último arranque: pega este enlace en Foundry.",
            )
        )
    elif table.world and is_the_only_one:
        say(tr("Foundry's link no longer works: paste this one.", "El enlace de Foundry ya no vale: pega este."))
    elif table.world:
        say(
            tr(
                "Foundry keeps its link. Paste this one only if it asks for one.",
                "Foundry guarda su enlace. Pega este solo si te pide uno.",
            )
        )
    ticket = tickets.issue(data, link_url("", table.id, token))
    return f"{address}/open/{ticket}"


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
