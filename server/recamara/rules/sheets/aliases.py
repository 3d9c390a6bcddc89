"""Giving and dropping an alias, and naming copies so that they give no real name away."""

import re
from collections.abc import Container, Iterator
from itertools import count

from msgspec.structs import replace

from recamara.rules.casebook.meeting import reveal
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Person
from recamara.rules.model.character import Character
from recamara.rules.text.names import words
from recamara_protocol.events import AliasWarned, Unmasked


def follow_up(resolution: Resolution, known: Character | None, saved: Character) -> None:
    """Tell the table of a reveal, and the GM of what a new alias cannot hide."""
    had = known.alias if known else None
    if had and not saved.alias and saved.name != had:
        resolution.update(saved.id, former_alias=had)
        _unmask(resolution, saved, had)
    if saved.alias and not had:
        if known and _gives_away(known.name, saved):
            if resolution.get(Person, known.id) or not known.hidden:
                resolution.tell(AliasWarned(saved.id, "name_told"))
            elif known.actor_uuid:  # Every browser gets an actor's name, and only Foundry knows what that has been.
                resolution.tell(AliasWarned(saved.id, "name_on_actor"))
        if _gives_away(saved.id, saved):  # Ours are random, but another program may make an id from a name.
            resolution.tell(AliasWarned(saved.id, "name_in_id"))


def _unmask(resolution: Resolution, character: Character, alias: str) -> None:
    """It reaches the case file wherever they are. Players are told of no alias but the one that they knew."""
    person, was = resolution.get(Person, character.id), resolution.before.characters.get(character.id)
    if person and was and was.hidden:
        alias = person.name
    if person:
        resolution.put(replace(person, name=character.name))
    elif was and not (was.hidden or character.hidden):
        reveal(resolution, character.id)
    if alias != character.name:
        resolution.tell(Unmasked(character.id, alias))


def _gives_away(text: str, character: Character) -> bool:
    """Whether it is the real name, or has a word of it that the alias has not."""
    secret = set(words(character.name)) - set(words(character.public_name))
    told = secret.intersection(words(text))
    return bool(told) and (told == secret or any(len(word) > 2 and not word.isdigit() for word in told))


def copy_names(original: Character, cast: list[Character]) -> Iterator[tuple[str, str | None]]:
    """A name and an alias for each copy. What players will read is numbered by public names alone."""
    public = _numbered(original.public_name, {each.public_name for each in cast})
    if not original.alias:
        return ((name, None) for name in public)
    return zip(_numbered(original.name, {each.name for each in cast}), public, strict=True)


def _numbered(name: str, taken: Container[str]) -> Iterator[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:190]
    return (numbered for n in count(2) if (numbered := f"{stem} {n}") not in taken)
