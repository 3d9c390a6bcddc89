"""The options that several commands share, as decorators."""

from collections.abc import Sequence
from pathlib import Path

import click
from platformdirs import user_data_path

from recamara.addresses import parse_origin
from recamara.games import GAMES

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
LAST_PORT = 65535

PATH = click.Path(path_type=Path)


class GameChoice(click.Choice[str]):
    """Reads the registry each time, so that a game registered after this import is offered too."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        return tuple(GAMES)


GAME = GameChoice()


def _origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    try:
        return None if url is None else parse_origin(url)
    except ValueError:
        raise click.BadParameter("expected an address with no path, such as https://mesa.example.org") from None


data = click.option(
    "--data",
    type=click.Path(path_type=Path, file_okay=False),
    default=user_data_path("recamara", appauthor=False),
    callback=lambda _context, _option, folder: folder.expanduser(),
    envvar="RECAMARA_DATA",
    show_envvar=True,
    help="The folder that holds the tables.",
)
host = click.option(
    "--host",
    default=DEFAULT_HOST,
    envvar="RECAMARA_HOST",
    show_envvar=True,
    help="The address to listen on. 0.0.0.0 lets other computers in.",
)
port = click.option(
    "--port",
    type=click.IntRange(0, LAST_PORT),
    default=DEFAULT_PORT,
    envvar="RECAMARA_PORT",
    show_envvar=True,
    help="The port to listen on.",
)
public_url = click.option(
    "--public-url",
    callback=_origin,
    envvar="RECAMARA_PUBLIC_URL",
    show_envvar=True,
    help="The address that people use, for links.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
table_name = click.argument("name", metavar="TABLE")
