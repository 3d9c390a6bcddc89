"""`recamara backup` and `recamara restore`."""

from pathlib import Path
from typing import Annotated

import typer

from recamara.cli import options
from recamara.cli.problems import explained
from recamara.cli.terminal import say, tr
from recamara.storage import backups


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, `backups` in the data folder.")
    ] = None,
    data: options.Data = options.DEFAULT_DATA,
) -> None:
    """Copy every table to one file, and print its path. The server can go on running."""
    with explained():
        say(str(backups.back_up(data, file)))


def restore(
    file: Path,
    table: Annotated[str | None, typer.Option(help="Only this table.")] = None,
    data: options.Data = options.DEFAULT_DATA,
) -> None:
    """Put back the tables in a backup, keeping a copy of what was there. The server can go on running."""
    with explained():
        restored = backups.restore(data, file, table)
    for saved in restored.tables:
        say(tr(f"Restored {saved.id}, at entry {saved.seq}.", f"Restaurada {saved.id}, en la entrada {saved.seq}."))
    if restored.previous:
        say(tr(f"What was there before is in {restored.previous}", f"Lo que había antes está en {restored.previous}"))
