"""Telling which Foundry system an actor belongs to, and the words for what an import may leave out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from recamara.formats.actors.builder import Imported, SheetBuilder
from recamara.formats.actors.character_file import is_character_file, read_character_file
from recamara.formats.actors.worldbuilding import read_worldbuilding
from recamara.formats.figures.values import at, fields, short, system_of
from recamara.rules.engine.book import Words
from recamara.rules.engine.game import Game
from recamara.rules.text.names import fold
from recamara_protocol.errors import Refusal, invalid

LEFT_OUT = {
    "name": Words("Nombre", "Name"),
    "hp": Words("Puntos de vida", "Hit points"),
    "health": Words("Puntos de vida", "Hit points"),
    "power": Words("Poder", "Power"),
    "movement": Words("Movimiento", "Movement"),
    "notes": Words("Notas", "Notes"),
    "biography": Words("Biografía", "Biography"),
    "damage": Words("Daño", "Damage"),
    "rewards": Words("Mejora sin gastar", "Unspent improvement"),
    "quantity": Words("Cantidad", "Quantity"),
}


class ActorSystem(NamedTuple):
    """A Foundry system made for one game. `recognises` is given an actor's `system`, and `read` its items too."""

    id: str
    recognises: Callable[[dict[str, Any]], bool]
    read: Callable[[SheetBuilder, dict[str, Any], list[Any]], None]


class HasActorSystems:
    """A second base for a game that Foundry has systems for, whose actors can then be imported."""

    actor_systems: Sequence[ActorSystem]


def read_actor(game: Game, character_id: str, actor: dict[str, Any] | str) -> Imported:
    """Read an actor's data, or the text of its "Export Data" file or of a character's own.

    An actor's sheet has its current hit points.
    """
    book, systems = game.book, game.actor_systems if isinstance(game, HasActorSystems) else ()
    document = decode(actor) if isinstance(actor, str) else actor
    if is_character_file(document):
        return read_character_file(book, character_id, fields(document))
    name, system, items = short(at(document, "name")), system_of(document), at(document, "items")
    if not system or not isinstance(items, list | None):
        raise not_an_actor()

    # Forks and patched builds go by other ids, so it is the shape that counts.
    named = system_id(document)
    if own := next((known for known in systems if known.recognises(system)), None):
        read = own.read
    elif "health" in system and ("groups" in system or named in ("", "worldbuilding")):
        read = read_worldbuilding
    elif items is not None and named not in ("worldbuilding", *(known.id for known in systems)):
        problem = f"a {book.title} table cannot import the actors of {named or 'that system'}"
        raise invalid("actor", "wrong_game", problem, named or None)
    else:
        raise not_an_actor()

    builder = SheetBuilder(book)
    if not fold(name):
        builder.leave_out("name", "missing")
        builder.lacking.add("name")
        name = character_id
    read(builder, system, items or [])
    return builder.finish(character_id, name, actor_id(document))


def decode(exported: str) -> object:
    try:
        return msgspec.json.decode(exported.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise not_an_actor(f"the file is not JSON ({error})") from None


def system_id(document: object) -> str:
    """The id of an export's system, which each version of Foundry keeps in a different place."""
    places = [("_stats", "systemId"), ("_stats", "exportSource", "systemId"), ("flags", "exportSource", "system")]
    return next(filter(None, (short(at(document, *place)).lower() for place in places)), "")


def actor_id(document: object) -> str | None:
    """A live actor has its `_id`. An export has it only at the end of the address that it came from."""
    address = short(at(document, "_stats", "exportSource", "uuid"))
    return short(at(document, "_id")) or address.rpartition(".")[2] or None


def not_an_actor(problem: str = "this is not an actor that can be imported") -> Refusal:
    return invalid("actor", "not_an_actor", f"{problem}; in Foundry, right-click the actor and choose Export Data")
