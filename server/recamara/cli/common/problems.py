"""One clear line, in the user's language, for each way that the data or the machine can get in the way."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from recamara.cli.common.terminal import fail, tr
from recamara.storage import errors
from recamara.storage.database import DATABASE
from recamara.storage.tables import MAX_NAME

_LINES: dict[type[errors.StorageError], tuple[str, str]] = {
    errors.AlreadyServing: (
        "Another Recámara server is already running on {}. Use that one, or stop it first.",
        "Ya hay otro servidor de Recámara en marcha con {}. Úsalo, o detenlo antes.",
    ),
    errors.Damaged: (
        "{} is damaged or is not a Recámara database, and has not been touched."
        " Try `recamara repair`, or give `recamara restore` a good backup.",
        "{} está dañado o no es una base de datos de Recámara, y no se ha tocado."
        " Prueba `recamara repair`, o dale a `recamara restore` una copia buena.",
    ),
    errors.TableDamaged: (
        "The table “{}” is damaged, so no good copy of it can be made. Earlier backups are kept."
        " Press Repair in its dashboard, or run `recamara repair`.",
        "La mesa «{}» está dañada, y no se puede hacer una copia buena. Las copias anteriores se conservan."
        " Pulsa Reparar en su panel, o ejecuta `recamara repair`.",
    ),
    errors.BackupOfDamage: (
        "{} is damaged in part, and nothing has been restored. Add --repair to restore all that can be read.",
        "{} está dañado en parte, y no se ha restaurado nada. Añade --repair para restaurar todo lo que se pueda leer.",
    ),
    errors.BeyondRepair: (
        "“{}” is too damaged to repair, and has not been touched. Give `recamara restore` the latest good backup.",
        "«{}» tiene daños sin arreglo, y no se ha tocado. Dale a `recamara restore` la última copia buena.",
    ),
    errors.NewerFormat: (
        "{} comes from a newer version of Recámara, and has not been touched. Update Recámara to open it.",
        "{} viene de una versión más nueva de Recámara, y no se ha tocado. Actualiza Recámara para abrirlo.",
    ),
    errors.NotAnExport: (
        "{} is not an exported table, or is incomplete. Nothing has been imported.",
        "{} no es una mesa exportada, o está incompleto. No se ha importado nada.",
    ),
    errors.NoSuchTable: (
        "There is no table called “{}”. `recamara table list` shows the tables.",
        "No hay ninguna mesa llamada «{}». `recamara table list` muestra las mesas.",
    ),
    errors.TableExists: (
        "There is already a table called “{}”. Choose another name.",
        "Ya hay una mesa llamada «{}». Elige otro nombre.",
    ),
    errors.BadName: (
        f"A table needs a name, of up to {MAX_NAME} characters.",
        f"Una mesa necesita un nombre, de hasta {MAX_NAME} caracteres.",
    ),
}


def describe(error: errors.StorageError) -> str:
    return tr(*_LINES[type(error)]).format(error.subject)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except errors.StorageError as error:
        fail(describe(error))
    except sqlite3.OperationalError as error:
        fail(tr(f"The database could not be used: {error}.", f"No se ha podido usar la base de datos: {error}."))
    except (sqlite3.DatabaseError, msgspec.DecodeError):
        fail(describe(errors.Damaged(DATABASE)))
    except UnicodeEncodeError:
        fail(tr("What was typed is not in this system's encoding.", "Lo escrito no usa la codificación del sistema."))
    except OSError as error:
        if error.filename is None:
            raise
        problem = f"{error.filename}: {error.strerror}."
        fail(tr(f"Cannot use {problem}", f"No se puede usar {problem}"))
