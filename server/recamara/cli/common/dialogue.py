"""The questions that a GM is asked at the terminal, and the directions that come with a link."""

import sys

import click

from recamara.addresses import link_url
from recamara.cli.common.terminal import plain, say, tr
from recamara.games import GAMES
from recamara.storage.tables import table_id

YES = ("y", "yes", "s", "si")
NO = ("n", "no")


def ask(question: str) -> str | None:
    """What is typed, or None when there is nobody to type, as under a script."""
    click.echo(f"{plain(question)}: ", nl=False)
    line = sys.stdin.readline()
    return line.strip() if line else None


def confirm(question: str) -> bool | None:
    """Takes either language's yes or no, and Enter for yes. None when there is nobody to ask."""
    while (typed := ask(f"{question} {tr('[Y/n]', '[S/n]')}")) is not None:
        if not typed or table_id(typed) in YES:
            return True
        if table_id(typed) in NO:
            return False
    say()
    return None


def choose(question: str, options: list[str]) -> int:
    """Take an option's number, its name, or words that only it has, in any case and with or without accents."""
    say(question, bold=True)
    for number, option in enumerate(options, 1):
        say(f"  {number}. {option}")
    names = [table_id(option) for option in options]
    while True:
        typed = table_id(click.prompt(tr("Number", "Número"), default="1"))
        if typed.isdecimal():
            matches = [int(typed) - 1] if 0 < int(typed) <= len(options) else []
        else:
            matches = [index for index, name in enumerate(names) if f"-{typed}-" in f"-{name}-"]
        if len(matches) == 1:
            return matches[0]
        say(tr(f"Type a number from 1 to {len(options)}.", f"Escribe un número del 1 al {len(options)}."))


def game_label(game: str) -> str:
    book = GAMES[game].book
    count = book.dice if book.dice > 1 else ""
    return f"{book.title} ({count}d{book.sides})"


def ask_game() -> str:
    games = list(GAMES)
    return games[choose(tr("Which game will you play?", "¿A qué vais a jugar?"), [game_label(game) for game in games])]


def default_table_name() -> str:
    return tr("My table", "Mi mesa")


def show_gm_link(address: str, table: str, token: str, *, has_system: bool = False) -> None:
    say()
    say(tr("The GM's link. Keep it from the players:", "El enlace del DJ. No se lo enseñes a los jugadores:"))
    say(f"  {link_url(address, table, token)}", bold=True)
    say()
    say(tr("Open it in a browser for the dashboard.", "Ábrelo en un navegador para ver el panel del DJ."))
    if has_system:
        say(
            tr(
                "To play in Foundry, create a world with the Recámara system, and paste the link there.",
                "Para jugar en Foundry, crea un mundo con el sistema Recámara y pega ahí el enlace.",
            )
        )
        return
    say(
        tr(
            "To play in Foundry, install the system from this manifest URL, create a world, and paste the link there:",
            "Para jugar en Foundry, instala el sistema con esta URL de manifiesto, crea un mundo y pega ahí el enlace:",
        )
    )
    say(f"  {address}/system/system.json")
    say(tr("For a world that has another system, the module:", "Para un mundo que ya tiene otro sistema, el módulo:"))
    say(f"  {address}/module/module.json")
