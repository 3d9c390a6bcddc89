"""`recamara table …`. These work whether or not a server is running on the data."""

import json
from pathlib import Path
from typing import get_args

import click

from recamara.addresses import link_url
from recamara.cli.common import options
from recamara.cli.common.dialogue import show_gm_link
from recamara.cli.common.problems import explained
from recamara.cli.common.progress import progress_bar
from recamara.cli.common.remembered import last_address
from recamara.cli.common.terminal import fail, say, tr
from recamara.storage import create_table
from recamara.storage.backups import delete_table
from recamara.storage.database import open_database, transaction
from recamara.storage.errors import TableExists
from recamara.storage.exports import export_name, import_table, write_export
from recamara.storage.files import is_marked_damaged, steady_writer, whole_file
from recamara.storage.links import create_link, list_links, revoke_link
from recamara.storage.tables import find_table, list_tables
from recamara_protocol.base import GameName, Role

ROLE = click.Choice(get_args(Role), case_sensitive=False)


@click.group("table")
def commands() -> None:
    """Make, list, move and delete tables, and give links to them. TABLE is a table's name or id."""


@commands.command()
@click.argument("name")
@click.option("--game", type=options.GAME, required=True)
@options.data
@options.public_url
@options.as_json
def create(name: str, game: GameName, data: Path, public_url: str | None, as_json: bool) -> None:
    """Make a table, and print the GM's link."""
    with explained():
        table, token = create_table(data, name, game)
    _show_new_table(table, token, public_url or last_address(data), as_json)


@commands.command("list")
@options.data
@options.as_json
def list_(data: Path, as_json: bool) -> None:
    """Show the tables, the most recently played first."""
    with explained(), open_database(data) as db:
        tables = list_tables(db)
    if as_json:
        rows = [{"table": t.id, "name": t.name, "game": t.game, "entries": t.seq, "played": t.played} for t in tables]
        click.echo(json.dumps(rows))
    elif not tables:
        say(tr("There are no tables yet.", "Aún no hay mesas."))
    else:
        width = max(len(table.id) for table in tables)
        for table in tables:
            entries = tr("entries", "entradas")
            say(f"{table.id:<{width}}  {table.game:<10}  {table.played[:10]}  {table.seq:>6} {entries}  {table.name}")


@commands.command()
@options.table_name
@click.option("--role", type=ROLE, help="gm, unless there is a --user.")
@click.option("--user", help="A player, as named among a character's owners.")
@click.option("--label", default="", show_default=False, help="A reminder of who has it.")
@options.data
@options.public_url
@options.as_json
def link(
    name: str, role: Role | None, user: str | None, label: str, data: Path, public_url: str | None, as_json: bool
) -> None:
    """Print a new link. The earlier ones go on working."""
    role = role or ("gm" if user is None else "player")
    user = user and user.strip()
    if not user if role == "player" else user is not None:
        fail(
            tr(
                "A player's link needs --user, and no other takes it.",
                "--user va en los enlaces de jugador, y solo en ellos.",
            )
        )
    with explained(), open_database(data) as db, transaction(db):
        table = find_table(db, name)
        _, token = create_link(db, table.key, role, user, label)
    url = link_url(public_url or last_address(data), table.id, token)
    say(json.dumps({"table": table.id, "token": token, "url": url}) if as_json else url)


@commands.command()
@options.table_name
@options.data
def links(name: str, data: Path) -> None:
    """Show a table's links. Their tokens are not stored, and cannot be shown again."""
    with explained(), open_database(data) as db:
        for found in list_links(db, find_table(db, name).key):
            say(f"{found.id}  {found.created[:10]}  {found.role:<8}  {found.user or '-'}  {found.label}".rstrip())


@commands.command()
@options.table_name
@click.argument("link")
@options.data
def revoke(name: str, link: str, data: Path) -> None:
    """Cancel a link, and close the connections that use it. LINK is an id from `recamara table links`."""
    with explained(), open_database(data) as db:
        if not revoke_link(db, find_table(db, name).key, link.strip().lower()):
            fail(tr(f"That table has no link “{link}”.", f"Esa mesa no tiene el enlace «{link}»."))
    say(tr("Revoked.", "Revocado."))


@commands.command()
@options.table_name
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@options.data
def delete(name: str, yes: bool, data: Path) -> None:
    """Delete a table, after taking a backup."""
    with explained(), open_database(data) as db:
        table = find_table(db, name)
        question = tr(f"Delete {table.id}? (y/n)", f"¿Borrar {table.id}? (s/n)")
        if not yes and click.prompt(question).strip().lower() not in ("y", "yes", "s", "si", "sí"):
            fail(tr("Nothing has been deleted.", "No se ha borrado nada."))
        with progress_bar():
            backup = delete_table(data, table.id)
    say(tr(f"Deleted {table.id}. To bring it back:", f"Borrada {table.id}. Para recuperarla:"))
    say(f'  recamara restore "{backup}" --table {table.id}{" --repair" if is_marked_damaged(backup) else ""}')


@commands.command()
@options.table_name
@click.argument("file", type=options.PATH, required=False)
@options.data
def export(name: str, file: Path | None, data: Path) -> None:
    """Write a whole table, without its links, to a file. FILE is a new file, or a folder: by default, this one."""
    with explained(), open_database(data) as db, transaction(db, "DEFERRED"):
        table = find_table(db, name)
        file = file or Path()
        file = file / export_name(table.id) if file.is_dir() else file
        with progress_bar(), whole_file(file) as partial, steady_writer(partial) as write:
            write_export(data, db, table, write)
    say(str(file))


@commands.command("import")
@click.argument("file", type=options.PATH)
@click.option("--name", help="Another name for the table.")
@options.data
@options.public_url
@options.as_json
def import_(file: Path, name: str | None, data: Path, public_url: str | None, as_json: bool) -> None:
    """Add an exported table, and print a new GM's link."""
    with explained():
        try:
            with progress_bar():
                table, token = import_table(data, file, name)
        except TableExists as error:
            fail(
                tr(
                    f"There is already a table called “{error.subject}”. Give this one another name with --name.",
                    f"Ya hay una mesa llamada «{error.subject}». Dale otro nombre a esta con --name.",
                )
            )
    _show_new_table(table, token, public_url or last_address(data), as_json)


def _show_new_table(table: str, token: str, address: str, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"table": table, "token": token}))
    else:
        say(tr(f"The table {table} is ready.", f"La mesa {table} está lista."))
        show_gm_link(address, table, token)
