"""`recamara watch`."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import get_args

import click
import msgspec

from recamara.cli.common.terminal import fail, language, say, tr
from recamara.cli.narration import Narrator
from recamara_protocol.base import Topic
from recamara_protocol.client import Client, Status
from recamara_protocol.errors import Refusal
from recamara_protocol.frames import Entry
from recamara_protocol.queries import Rulebook

TOPICS: dict[str, Topic] = {topic: topic for topic in get_args(Topic)}


@click.command()
@click.argument("link", envvar="RECAMARA_LINK")
@click.option("--topic", "--topics", multiple=True, help=f"Only these, with commas: {', '.join(TOPICS)}.")
@click.option("--json", "as_json", is_flag=True, help="Print each entry as a line of JSON.")
@click.option("--since", type=click.IntRange(min=0), help="First replay the entries after this one.")
@click.option("--as-user", help="With a GM's link, see only what this player sees.")
@click.option("--observer", is_flag=True, help="With a GM's link, see only what is public.")
def watch(
    link: str, topic: tuple[str, ...], as_json: bool, since: int | None, as_user: str | None, observer: bool
) -> None:
    """Follow a table live, until Ctrl-C. LINK is the table's link, in quotes, or else RECAMARA_LINK."""
    topics = read_topics(topic) if topic else None
    try:
        client = Client(link, as_user=as_user, as_observer=observer, topics=topics, since=since, on_status=report)
    except ValueError:
        example = "http://127.0.0.1:8765/t/…/#token=…"
        fail(tr(f"That is not a whole link, like {example}", f"Eso no es un enlace completo, como {example}"))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(follow(client, as_json=as_json))
    except Refusal as refusal:
        if refusal.code == "unauthorized":
            fail(tr("The link is wrong or has been revoked.", "El enlace es incorrecto o ha sido revocado."))
        fail(str(refusal))
    except BrokenPipeError:
        # A ConnectionError too, but it is the reader that has left, as `head` does, and Click ends quietly on it.
        raise
    except ConnectionError as error:
        fail(tr(f"Is the server running? ({error})", f"¿Está en marcha el servidor? ({error})"))


def read_topics(typed: tuple[str, ...]) -> list[Topic]:
    names = dict.fromkeys(" ".join(typed).replace(",", " ").lower().split())
    if unknown := [name for name in names if name not in TOPICS]:
        name, known = unknown[0], ", ".join(TOPICS)
        fail(tr(f"There is no topic {name}. Choose from: {known}.", f"No existe el tema {name}. Elige entre: {known}."))
    return [TOPICS[name] for name in names]


async def follow(client: Client, *, as_json: bool) -> None:
    async with client:
        show = print_json if as_json else partial(print_words, Narrator(language(), await client.ask(Rulebook())))
        async for entry in client:
            if entry.events:
                show(entry)


def print_json(entry: Entry) -> None:
    # All in ASCII, it holds nothing that a terminal would obey.
    click.echo(json.dumps(msgspec.to_builtins(entry), separators=(",", ":")))


def print_words(narrator: Narrator, entry: Entry) -> None:
    heading = f"{datetime.fromisoformat(entry.at).astimezone():%H:%M} #{entry.seq:<4}"
    for event in entry.events:
        labels = "".join(f"[{label}] " for label in narrator.labels(event, undone=entry.undone))
        say(f"{heading} {labels}{narrator.tell(event, entry.names)}")
        heading = " " * len(heading)


def report(status: Status) -> None:
    """These go to stderr, so that stdout holds entries alone."""
    notices = {
        "online": tr("Connected.", "Conectado."),
        "offline": tr("The connection has dropped. Trying again...", "Se ha cortado la conexión. Reintentando..."),
        "missed": tr("Some entries could not be replayed.", "No se han podido recuperar algunas entradas."),
    }
    click.secho(notices[status], dim=True, err=True)
