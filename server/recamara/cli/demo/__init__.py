"""`recamara demo`: a scripted game on a real server, with the GM's view beside a player's."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from typing import Any

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from recamara.cli.common.terminal import fail, language, plain
from recamara.cli.demo.evening import HEROINE
from recamara.cli.demo.evening import evening as play_evening
from recamara.cli.demo.gunfight import SCRIPTED, gunfight, read_script
from recamara.cli.demo.stage import Beat, Screen, open_stage
from recamara.cli.narration import Narrator
from recamara.games import GAMES
from recamara_protocol.events import Event, Prompted, TurnStarted
from recamara_protocol.queries import Rulebook

WIDTH = 80
SECONDS_A_LINE = 0.9


class Stories(msgspec.Struct):
    evening: str
    """The game that the long script is written for."""


STORIES = msgspec.toml.decode(files(__package__).joinpath("stories.toml").read_bytes(), type=Stories)


def load_phrases(language: str) -> dict[str, Any]:
    return msgspec.toml.decode(files(__package__).joinpath(f"{language}.toml").read_bytes(), type=dict[str, Any])


EVENING_GAME = GAMES[STORIES.evening].book.title


@click.command()
@click.option(
    "--game",
    type=click.Choice(SCRIPTED, case_sensitive=False),
    default=SCRIPTED[0],
    help="The game to play.",
)
@click.option("--evening", is_flag=True, help=f"Play a whole evening of {EVENING_GAME}.")
@click.option("--fast", is_flag=True, help="Do not pause for reading.")
def demo(game: str, evening: bool, fast: bool) -> None:
    """Watch a short gunfight as the GM and as a player. It needs no set-up, and saves nothing."""
    phrases = load_phrases(language())
    if evening and game != STORIES.evening:
        fail(phrases["no_evening"].format(game=EVENING_GAME))
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, WIDTH)
    with suppress(KeyboardInterrupt):
        asyncio.run(perform(console, phrases, game, evening=evening, paced=console.is_terminal and not fast))


async def perform(console: Console, phrases: dict[str, Any], game: str, *, evening: bool, paced: bool) -> None:
    captions = {name: scene.caption.of(language()) for name, scene in read_script(game).scenes.items()}
    captions |= phrases["captions"] if evening else {}
    async with open_stage(game) as stage:
        narrator = Narrator(language(), await stage.gm.ask(Rulebook()))
        console.print(f"Recámara: {GAMES[game].book.title}", style="bold")
        console.print(phrases["opening"])
        async for beat in play_evening(stage, phrases["props"]) if evening else gunfight(stage):
            table = draw(beat, narrator, phrases)
            console.print()
            console.print(captions[beat.name], style="bold")
            console.print(table)
            await asyncio.sleep(SECONDS_A_LINE * (table.row_count + 2) if paced else 0)
    console.print()
    if not evening:
        console.print(phrases["more"])
    console.print(phrases["closing"])


def draw(beat: Beat, narrator: Narrator, phrases: dict[str, Any]) -> Table:
    """A row for each of the GM's events, beside the player's copy of it if one arrived."""
    table = Table(box=box.SQUARE, expand=True, header_style="dim", border_style="dim")
    table.add_column(phrases["gm"], ratio=1)
    table.add_column(phrases["player"], ratio=1)
    heard = {entry.seq: entry for entry in beat.player.entries}
    for entry in beat.gm.entries:
        theirs = heard.get(entry.seq)
        copies = list(theirs.events) if theirs else []
        for event in entry.events:
            copy = copies.pop(0) if copies and is_copy(copies[0], event) else None
            if isinstance(event, TurnStarted | Prompted):
                continue
            told = plain(narrator.tell(event, entry.names))
            if theirs and copy:
                table.add_row(Text(told), Text(plain(narrator.tell(copy, theirs.names))))
            else:
                table.add_row(Text(f"* {told}", style="yellow"))
    if any(event.topic == "ammo" for entry in beat.gm.entries for event in entry.events):
        table.add_section()
        table.add_row(gun(beat.gm, phrases["gun"]), gun(beat.player, phrases["gun"]))
    return table


def is_copy(copy: Event, event: Event) -> bool:
    return type(copy) is type(event) and getattr(copy, "character", None) == getattr(event, "character", None)


def gun(screen: Screen, words: dict[str, str]) -> Text:
    """Lola's gun, as the state on that screen has it."""
    (weapon,) = screen.state.characters[HEROINE].weapons or []
    assert weapon.ammo
    counter, status = weapon.ammo.counter, weapon.ammo.status
    if not counter:
        return Text(f"{weapon.name}: {words[status]}")
    pips = "x" * counter.marks + "." * (counter.needed - counter.marks)
    if status == "ready" and counter.dry:
        return Text(f"* {weapon.name} [{pips}]: {words['unnoticed']}", style="bold red")
    return Text(f"* {weapon.name} [{pips}]: {words['loaded' if status == 'ready' else status]}", style="yellow")
