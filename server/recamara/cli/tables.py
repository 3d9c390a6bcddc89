"""`recamara table …`. These work whether or not a server is running on the data."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from recamara.cli import options
from recamara.cli.dialogue import show_gm_link
from recamara.cli.problems import explained
from recamara.cli.running import last_address
from recamara.cli.terminal import fail, say, tr
from recamara.gateway.addresses import link_url
from recamara.storage import create_table
from recamara.storage.backups import back_up
from recamara.storage.database import open_database, transaction, whole_file
from recamara.storage.exports import export_name, import_table, write_export
from recamara.storage.links import create_link, list_links, revoke_link
from recamara.storage.tables import find_table, list_tables, remove_table

app = typer.Typer(help="Make, list, move and delete tables, and give links to them.", no_args_is_help=True)


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    OBSERVER = "observer"


@app.command()
def create(
    name: str,
    game: Annotated[options.Game, typer.Option(case_sensitive=False)],
    data: options.Data = options.DEFAULT_DATA,
    public_url: options.PublicUrl = None,
    as_json: options.AsJson = False,
) -> None:
    """Make a table, and print the GM's link."""
    with explained():
        table, token = create_table(data, name, game.value)
    _show_new_table(table, token, public_url or last_address(data), as_json)


@app.command("list")
def list_(data: options.Data = options.DEFAULT_DATA, as_json: options.AsJson = False) -> None:
    """Show the tables, the most recently played first."""
    with explained(), open_database(data) as db:
        tables = list_tables(db)
    if as_json:
        rows = [{"table": t.id, "name": t.name, "game": t.game, "entries": t.seq, "played": t.played} for t in tables]
        typer.echo(json.dumps(rows))
    elif not tables:
        say(tr("There are no tables yet.", "Aún no hay mesas."))
    else:
        width = max(len(table.id) for table in tables)
        for table in tables:
            entries = tr("entries", "entradas")
            say(f"{table.id:<{width}}  {table.game:<10}  {table.played[:10]}  {table.seq:>6} {entries}  {table.name}")


@app.command()
def link(
    name: options.TableName,
    role: Annotated[Role | None, typer.Option(case_sensitive=False, help="gm, unless there is a --user.")] = None,
    user: Annotated[str | None, typer.Option(help="A player, as named among a character's owners.")] = None,
    label: Annotated[str, typer.Option(help="A reminder of who has it.")] = "",
    data: options.Data = options.DEFAULT_DATA,
    public_url: options.PublicUrl = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a new link. The earlier ones go on working."""
    role = role or (Role.GM if user is None else Role.PLAYER)
    user = user and user.strip()
    if not user if role is Role.PLAYER else user is not None:
        fail(
            tr(
                "A player's link needs --user, and no other takes it.",
                "--user va en los enlaces de jugador, y solo en ellos.",
            )
        )
    with explained(), open_database(data) as db, transaction(db):
        table = find_table(db, name)
        _, token = create_link(db, table.key, role.value, user, label)
    url = link_url(public_url or last_address(data), table.id, token)
    say(json.dumps({"table": table.id, "token": token, "url": url}) if as_json else url)


@app.command()
def links(name: options.TableName, data: options.Data = options.DEFAULT_DATA) -> None:
    """Show a table's links. Their tokens are not stored, and cannot be shown again."""
    with explained(), open_database(data) as db:
        for found in list_links(db, find_table(db, name).key):
            say(f"{found.id}  {found.created[:10]}  {found.role:<8}  {found.user or '-'}  {found.label}".rstrip())


@app.command()
def revoke(
    name: options.TableName,
    link: Annotated[str, typer.Argument(help="An id from `recamara table links`.")],
    data: options.Data = options.DEFAULT_DATA,
) -> None:
    """Cancel a link, and close the connections that use it."""
    with explained(), open_database(data) as db:
        if not revoke_link(db, find_table(db, name).key, link.strip().lower()):
            fail(tr(f"That table has no link “{link}”.", f"Esa mesa no tiene el enlace «{link}»."))
    say(tr("Revoked.", "Revocado."))


@app.command()
def delete(
    name: options.TableName,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    data: options.Data = options.DEFAULT_DATA,
) -> None:
    """Delete a table, after taking a backup."""
    with explained(), open_database(data) as db:
        table = find_table(db, name)
        question = tr(f"Delete {table.id}? (y/n)", f"¿Borrar {table.id}? (s/n)")
        if not yes and typer.prompt(question).strip().lower() not in ("y", "yes", "s", "si", "sí"):
            fail(tr("Nothing has been deleted.", "No se ha borrado nada."))
        backup = back_up(data, reason="before-delete")
        remove_table(db, table.key)
    say(tr(f"Deleted {table.id}. To bring it back:", f"Borrada {table.id}. Para recuperarla:"))
    say(f'  recamara restore "{backup}" --table {table.id}')


@app.command()
def export(
    name: options.TableName,
    file: Annotated[Path | None, typer.Argument(help="A new file, or a folder. By default, this one.")] = None,
    data: options.Data = options.DEFAULT_DATA,
) -> None:
    """Write a whole table, without its links, to a file."""
    with explained(), open_database(data) as db, transaction(db, "DEFERRED"):
        table = find_table(db, name)
        file = file or Path()
        file = file / export_name(table.id) if file.is_dir() else file
        with whole_file(file) as partial, partial.open("wb") as output:
            write_export(db, table, output)
    say(str(file))


@app.command("import")
def import_(
    file: Path,
    name: Annotated[str | None, typer.Option(help="Another name for the table.")] = None,
    data: options.Data = options.DEFAULT_DATA,
    public_url: options.PublicUrl = None,
    as_json: options.AsJson = False,
) -> None:
    """Add an exported table, and print a new GM's link."""
    with explained():
        table, token = import_table(data, file, name)
    _show_new_table(table, token, public_url or last_address(data), as_json)


def _show_new_table(table: str, token: str, address: str, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"table": table, "token": token}))
    else:
        say(tr(f"The table {table} is ready.", f"La mesa {table} está lista."))
        show_gm_link(address, table, token)
