"""The `recamara` command."""

import sys
from io import TextIOWrapper
from pkgutil import resolve_name

import click

INTERRUPTED = 130
"""The exit code after Ctrl-C, as shells have it. The launchers close their window on it."""

# Each command's place and summary. Only the one that is run gets imported, since most need no server.
COMMANDS = {
    "start": ("commands.start:start", "Open or make a table, and show its dashboard."),
    "serve": ("commands.serve:serve", "Run the server."),
    "table": ("commands.tables:commands", "Make, list, move and delete tables, and give links to them."),
    "foundry": ("commands.foundry:foundry", "Install the Recámara system in a Foundry on this computer."),
    "backup": ("commands.backups:backup", "Copy every table to one file."),
    "restore": ("commands.backups:restore", "Put back the tables in a backup."),
    "repair": ("commands.backups:repair", "Set aside what is damaged, and keep the rest."),
    "watch": ("commands.watch:watch", "Follow a table live."),
    "demo": ("demo:demo", "Watch a short gunfight as the GM and as a player."),
    "schema": ("commands.schema:schema", "Print the JSON Schema of the protocol."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        place, _ = COMMANDS[cmd_name]
        command: click.Command = resolve_name(f"{__name__}.{place}")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group(cls=LazyGroup, context_settings={"show_default": True})
@click.version_option(package_name="recamara", message="%(version)s", help="Print the version.")
def app() -> None:
    """A companion server for Foundry VTT that keeps the ammunition secret. With no command, it runs `start`."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A console that is not UTF-8 shows `?` for a letter that it lacks, instead of stopping the program.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(sys.argv[1:] or ["start"], prog_name="recamara")
