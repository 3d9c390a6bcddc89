"""`recamara foundry`."""

from pathlib import Path

import click

from recamara.cli.common import options
from recamara.cli.common.problems import explained
from recamara.cli.common.remembered import save_choices
from recamara.cli.common.terminal import fail, say, tr
from recamara.cli.foundry.offer import foundry_folder, install_and_tell, install_in_typed


@click.command()
@click.argument("folder", required=False)
@click.option("--leave-alone", is_flag=True, help="Stop offering and updating it. Nothing is removed.")
@options.data
def foundry(folder: str | None, leave_alone: bool, data: Path) -> None:
    """Install the Recámara system in a Foundry on this computer. From then on, each start keeps it up to date.

    FOLDER is Foundry's user data folder, if it is not in the usual place.
    """
    with explained():
        if leave_alone:
            save_choices(data, foundry_declined=True)
            say(tr("Foundry's folder will be left alone.", "No se tocará la carpeta de Foundry."))
        elif not (install_in_typed(data, folder) if folder else _install_in_found(data)):
            raise SystemExit(1)


def _install_in_found(data: Path) -> bool:
    if not (folder := foundry_folder(data)):
        fail(
            tr(
                "Foundry was not found on this computer. Name its user data folder: recamara foundry FOLDER",
                "No se encuentra Foundry en este ordenador. Indica su carpeta de datos: recamara foundry CARPETA",
            )
        )
    save_choices(data, foundry_declined=False)
    return install_and_tell(folder)
