"""A bar for the jobs that can take minutes."""

from collections.abc import Iterator
from contextlib import contextmanager

from recamara.cli.common.terminal import tr
from recamara.storage.progress import Stage, watched_by

_LABELS: dict[Stage, tuple[str, str]] = {
    "unpack": ("Reading the file", "Leyendo el archivo"),
    "check_file": ("Checking the database", "Comprobando la base de datos"),
    "check_log": ("Checking the log", "Comprobando el registro"),
    "check_pictures": ("Checking the pictures", "Comprobando las imágenes"),
    "copy_file": ("Copying the database", "Copiando la base de datos"),
    "copy_log": ("Copying the log", "Copiando el registro"),
    "copy_pictures": ("Copying the pictures", "Copiando las imágenes"),
    "clear_up": ("Clearing up", "Limpiando"),
}


@contextmanager
def progress_bar() -> Iterator[None]:
    """It is drawn on standard error if that is a terminal, and wiped at the end, so a script reads only the result."""
    # Here, so that the commands with no bar start quickly.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        showing: tuple[Stage, bool] | None = None

        def show(stage: Stage, done: float | None) -> None:
            nonlocal showing
            if showing != (stage, done is None):
                showing = stage, done is None
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(tr(*_LABELS[stage]), total=None if done is None else 1)
            bar.update(bar.task_ids[0], completed=done)

        with watched_by(show):
            yield
