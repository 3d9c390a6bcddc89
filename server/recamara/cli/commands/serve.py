"""`recamara serve`."""

import asyncio
import ssl
import sys
from pathlib import Path

import click

from recamara import gateway
from recamara.cli.common import options
from recamara.cli.common.dialogue import ask_game, default_table_name, show_gm_link
from recamara.cli.common.problems import explained
from recamara.cli.common.running import run_until_stopped
from recamara.cli.common.terminal import fail, say, tr
from recamara.games import GAMES
from recamara.gateway.logs import open_log
from recamara.gateway.sockets.limits import RATE_LIMIT
from recamara.storage import create_table
from recamara.storage.database import open_database, server_lock
from recamara.storage.tables import TableRow, list_tables

TABLES_SHOWN = 5


@click.command()
@options.data
@options.host
@options.port
@click.option(
    "--rate-limit",
    type=click.IntRange(min=0),
    default=RATE_LIMIT,
    help="Commands a second on each connection. 0 turns the limit off.",
)
@click.option("--game", type=options.GAME, help="The game of the table that a first start makes.")
@options.public_url
@click.option("--tls-cert", type=options.PATH, help="A PEM certificate chain, for https:// and wss://.")
@click.option("--tls-key", type=options.PATH, help="Its private key, unless it is in the same file.")
@click.option("--no-backups", is_flag=True, help="Keep no rolling backups, for a host that has its own.")
@click.option("--log-json", is_flag=True, help="Log JSON lines.")
def serve(
    data: Path,
    host: str,
    port: int,
    rate_limit: int,
    game: str | None,
    public_url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    no_backups: bool,
    log_json: bool,
) -> None:
    """Run the server. A first start makes a table and prints its link."""
    tls = _load_tls(tls_cert, tls_key)
    with explained():
        with server_lock(data), open_database(data, locked=True) as db:
            tables = list_tables(db)
        first_game = None if tables else game or _first_game()

        def greet(address: str) -> None:
            if first_game:
                table, token = create_table(data, default_table_name(), first_game)
                say(tr(f"Made the table {table} ({first_game}).", f"Creada la mesa {table} ({first_game})."))
                show_gm_link(address, table, token)
            else:
                _show_tables(address, tables)

        with open_log(sys.stderr, json=log_json) as log:
            serving = gateway.serve(
                data,
                host=host,
                port=port,
                rate_limit=rate_limit,
                public_url=public_url,
                tls=tls,
                backups=not no_backups,
                log=log,
            )
            asyncio.run(run_until_stopped(serving, data, host, port, greet))


def _first_game() -> str:
    return ask_game() if sys.stdin.isatty() and sys.stdout.isatty() else next(iter(GAMES))


def _show_tables(address: str, tables: list[TableRow]) -> None:
    """No token is printed: under a service manager, this goes to a log."""
    say()
    for table in tables[:TABLES_SHOWN]:
        say(f"  {table.name}: {address}/t/{table.id}/")
    if (more := len(tables) - TABLES_SHOWN) > 0:
        say(tr(f"  and {more} more", f"  y {more} más"))
    say(
        tr(
            f"The links that you have still work. For a new one: recamara table link {tables[0].id}",
            f"Los enlaces que ya tienes siguen valiendo. Para uno nuevo: recamara table link {tables[0].id}",
        )
    )


def _load_tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            fail(tr("--tls-key needs --tls-cert.", "--tls-key necesita --tls-cert."))
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        files = f"({cert}, {key or cert}): {error.strerror}"
        fail(
            tr(f"Cannot load the certificate and key {files}", f"No se pueden cargar el certificado y la clave {files}")
        )
    return context
