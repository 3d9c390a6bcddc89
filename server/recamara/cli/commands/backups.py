"""`recamara backup`, `recamara restore` and `recamara repair`."""

from pathlib import Path

import click

from recamara.cli.common import options
from recamara.cli.common.problems import explained
from recamara.cli.common.progress import progress_bar
from recamara.cli.common.terminal import say, tr
from recamara.storage import backups
from recamara.storage.checks import Faults


@click.command()
@click.argument("file", type=options.PATH, required=False)
@options.data
def backup(file: Path | None, data: Path) -> None:
    """Copy every table to one file, and print its path. The server can go on running.

    FILE is a new file, or a folder. By default it is `backups` in the data folder.
    """
    with explained(), progress_bar():
        made = backups.back_up(data, file)
    say(str(made))


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--table", help="Only this table.")
@click.option("--repair", "repairing", is_flag=True, help="Leave out what cannot be read in a copy of damaged data.")
@options.data
def restore(file: Path, table: str | None, repairing: bool, data: Path) -> None:
    """Put back the tables in a backup, keeping a copy of what was there. The server can go on running."""
    with explained(), progress_bar():
        restored = backups.restore(data, file, table, repairing=repairing)
    for saved in restored.tables:
        say(tr(f"Restored {saved.id}, at entry {saved.seq}.", f"Restaurada {saved.id}, en la entrada {saved.seq}."))
    _say_set_aside(restored.set_aside)
    _say_previous(restored.previous)


@click.command()
@click.option("--table", help="Only this table.")
@options.data
def repair(table: str | None, data: Path) -> None:
    """Set aside what can no longer be read, keeping a copy of what was there. The server can go on running."""
    with explained(), progress_bar():
        repaired = backups.repair(data, table)
    if not repaired.previous:
        say(tr("Nothing is damaged.", "No hay nada dañado."))
        return
    say(tr("Repaired. The characters and cases are as they were.", "Reparado. Personajes y casos siguen como estaban."))
    _say_set_aside(repaired.set_aside)
    _say_previous(repaired.previous)


def _say_set_aside(set_aside: dict[str, Faults]) -> None:
    for name, faults in set_aside.items():
        for what, lost in (
            (tr("Log entries set aside, by number", "Entradas de la crónica apartadas, por número"), faults.entries),
            (tr("Pictures set aside", "Imágenes apartadas"), faults.pictures),
        ):
            if lost:
                say(f"{name}. {what}: {', '.join(map(str, lost))}.")
        if count := len(faults.links):
            say(tr(f"{name}. Links to be made again: {count}.", f"{name}. Enlaces que hay que rehacer: {count}."))


def _say_previous(previous: Path | None) -> None:
    if previous:
        say(tr(f"What was there before is in {previous}", f"Lo que había antes está en {previous}"))
