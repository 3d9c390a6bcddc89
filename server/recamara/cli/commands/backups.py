"""`recamara backup` and `recamara restore`."""

from pathlib import Path

import click

from recamara.cli.common import options
from recamara.cli.common.problems import explained
from recamara.cli.common.terminal import say, tr
from recamara.storage import backups


@click.command()
@click.argument("file", type=options.PATH, required=False)
@options.data
def backup(file: Path | None, data: Path) -> None:
    """Copy every table to one file, and print its path. The server can go on running.

    FILE is a new file, or a folder. By default it is `backups` in the data folder.
    """
    with explained():
        say(str(backups.back_up(data, file)))


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--table", help="Only this table.")
@options.data
def restore(file: Path, table: str | None, data: Path) -> None:
    """Put back the tables in a backup, keeping a copy of what was there. The server can go on running."""
    with explained():
        restored = backups.restore(data, file, table)
    for saved in restored.tables:
        say(tr(f"Restored {saved.id}, at entry {saved.seq}.", f"Restaurada {saved.id}, en la entrada {saved.seq}."))
    if restored.previous:
        say(tr(f"What was there before is in {restored.previous}", f"Lo que había antes está en {restored.previous}"))
