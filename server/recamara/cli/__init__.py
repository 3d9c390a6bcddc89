"""The `recamara` command."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from recamara.cli import tables
from recamara.cli.backups import backup, restore
from recamara.cli.demo import demo
from recamara.cli.schema import schema
from recamara.cli.serve import serve
from recamara.cli.start import start
from recamara.cli.watch import watch

# Typer's own tracebacks can show local variables, and those may be tokens.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.add_typer(tables.app, name="table")
for command in (start, serve, backup, restore, watch, demo, schema):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(version("recamara"))
        raise typer.Exit


@app.callback()
def _recamara(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """A companion server for Foundry VTT that plays Hardboiled and Sistema Sombra, and keeps the ammunition secret."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A console that is not UTF-8 shows `?` for a letter that it lacks, instead of stopping the program.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(sys.argv[1:] or ["start"], prog_name="recamara")
