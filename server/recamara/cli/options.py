"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from recamara.gateway.addresses import parse_origin

DEFAULT_DATA = user_data_path("recamara", appauthor=False)
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765


class Game(StrEnum):
    HARDBOILED = "hardboiled"
    SOMBRA = "sombra"


def _origin(url: str | None) -> str | None:
    try:
        return None if url is None else parse_origin(url)
    except ValueError:
        raise typer.BadParameter("expected an address with no path, such as https://mesa.example.org") from None


Data = Annotated[
    Path,
    typer.Option(
        envvar="RECAMARA_DATA", file_okay=False, callback=Path.expanduser, help="The folder that holds the tables."
    ),
]
Host = Annotated[
    str, typer.Option(envvar="RECAMARA_HOST", help="The address to listen on. 0.0.0.0 lets other computers in.")
]
Port = Annotated[int, typer.Option(envvar="RECAMARA_PORT", min=0, max=65535, help="The port to listen on.")]
PublicUrl = Annotated[
    str | None,
    typer.Option(envvar="RECAMARA_PUBLIC_URL", callback=_origin, help="The address that people use, for links."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
TableName = Annotated[str, typer.Argument(metavar="TABLE", help="The table's name or id.")]
