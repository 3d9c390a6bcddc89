"""What a GM is asked and told about the system in Foundry. `data` is Recámara's folder, and `folder` is Foundry's."""

from pathlib import Path

from recamara.cli.common.dialogue import ask, confirm
from recamara.cli.common.remembered import load_choices, save_choices
from recamara.cli.common.terminal import say, tr
from recamara.cli.foundry.folders import find_data_folder, read_typed_folder
from recamara.cli.foundry.installing import Outcome, has_folder, install, system_folder, version_in
from recamara_protocol.queries import FoundryInstall

_LINES: dict[Outcome, tuple[str, str]] = {
    "installed": (
        "Installed in {}. If Foundry is open, restart it.",
        "Instalado en {}. Si Foundry está abierto, reinícialo.",
    ),
    "updated": (
        "The Recámara system in {} has been updated. If Foundry is open, restart it.",
        "Se ha actualizado el sistema Recámara en {}. Si Foundry está abierto, reinícialo.",
    ),
    "current": ("The Recámara system in {} is up to date.", "El sistema Recámara en {} está al día."),
    "newer": (
        "The system in {} is newer than this Recámara, and has not been touched. Update Recámara.",
        "El sistema en {} es más nuevo que este Recámara, y no se ha tocado. Actualiza Recámara.",
    ),
    "locked": (
        "The system in {} is locked, so it has not been updated. Unlock it in Foundry's list of systems.",
        "El sistema en {} está bloqueado, y no se ha actualizado. Desbloquéalo en la lista de sistemas de Foundry.",
    ),
    "foreign": (
        "{} is not Recámara's system, and has not been touched. Move it away to install ours.",
        "{} no es el sistema de Recámara, y no se ha tocado. Muévelo a otro sitio para instalar el nuestro.",
    ),
    "linked": (
        "{} is behind a link to another folder, or holds one, and has not been touched.",
        "{} está tras un enlace a otra carpeta, o contiene uno, y no se ha tocado.",
    ),
}


def foundry_folder(data: Path) -> Path | None:
    return find_data_folder(load_choices(data).foundry_folder)


def system_status(data: Path) -> FoundryInstall:
    if not (folder := foundry_folder(data)):
        return "not_found"
    return "installed" if version_in(system_folder(folder)) else "not_installed"


def offer_or_update(data: Path) -> None:
    """What each start does: a copy that is there is updated, and otherwise one is offered until the GM says no."""
    folder = foundry_folder(data)
    if folder is None or load_choices(data).foundry_declined:
        return
    if has_folder(folder):
        install_and_tell(folder, quiet_if_current=True)
        return
    say()
    say(tr(f"Foundry is on this computer, in {folder}", f"Foundry está en este ordenador, en {folder}"))
    wanted = confirm(
        tr(
            "Install the Recámara system there, and keep it up to date?",
            "¿Instalar ahí el sistema Recámara, y mantenerlo al día?",
        )
    )
    if wanted:
        install_and_tell(folder)
    elif wanted is False:
        save_choices(data, foundry_declined=True)
        say(
            tr(
                "You will not be asked again. To do it later, choose “Install in Foundry” when Recámara starts.",
                "No se te volverá a preguntar. Para hacerlo más tarde, elige «Instalar en Foundry» al abrir Recámara.",
            )
        )


def ask_for_folder(data: Path) -> None:
    """The menu's way to install, for a GM who said no, or whose Foundry was not found."""
    found = foundry_folder(data)
    say(
        tr(
            "Type or paste Foundry's user data folder, which is the one with Config and Data in it.",
            "Escribe o pega la carpeta de datos de usuario de Foundry, que es la que contiene Config y Data.",
        )
    )
    typed = ask(tr("Folder", "Carpeta") + (f" [{found}]" if found else ""))
    if typed:
        install_in_typed(data, typed)
    elif found and typed is not None:
        save_choices(data, foundry_declined=False)
        install_and_tell(found)


def install_in_typed(data: Path, typed: str) -> bool:
    if not (folder := read_typed_folder(typed)):
        say(tr(f"Foundry's data is not in {typed}", f"Los datos de Foundry no están en {typed}"))
        return False
    if done := install_and_tell(folder):
        save_choices(data, foundry_folder=str(folder), foundry_declined=False)
    return done


def install_and_tell(folder: Path, *, quiet_if_current: bool = False) -> bool:
    """Whether Foundry now has this version. A failure is told and not raised, since the table can be played anyway."""
    target = system_folder(folder)
    try:
        outcome = install(folder)
    except OSError as error:
        say(
            tr(
                f"Could not write {target} ({error.strerror}). Nothing there has changed. Close Foundry and try again.",
                f"No se pudo escribir {target} ({error.strerror}). Ahí no ha cambiado nada. Cierra Foundry y repite.",
            )
        )
        return False
    if outcome != "current" or not quiet_if_current:
        say(tr(*_LINES[outcome]).format(target))
    return outcome in ("installed", "updated", "current")
