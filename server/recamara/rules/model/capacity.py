"""How much a table holds: so much in play, and with its archive twice what five years of weekly play come to."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from recamara.rules.model.casebook import Note
from recamara.rules.model.state import NO_PATCH, Patch, State
from recamara_protocol.commands.cast import MAX_STOCKED
from recamara_protocol.errors import Refusal
from recamara_protocol.queries import Counted, Fill


class Room(NamedTuple):
    in_play: int
    in_all: int


ROOM: dict[Counted, Room] = {
    "characters": Room(500, 5_000),
    "cases": Room(50, 250),
    "places": Room(500, 5_000),
    "clues": Room(500, 7_500),
}
NOTES = Room(300, 5_000)
"""For each character, so that running out says nothing about anyone else's."""
MOST: dict[Counted, int] = {"people": 5_000, "boards": 250, "pins": 15_000, "strings": 30_000, "armoury": MAX_STOCKED}

_IN_PLAY: dict[Counted, Callable[[State, Any], bool]] = {
    "characters": lambda state, character: not character.put_away,
    "cases": lambda state, case: not case.closed,
    "places": lambda state, place: not state.cases[place.case].closed,
    "clues": lambda state, clue: not clue.put_away,
}


def require_room(before: State, patch: Patch) -> None:
    """Whatever adds to the table, or brings something back into play. What is already over a limit may shrink."""
    if patch is NO_PATCH or not _brings_any(before, patch):
        return
    after = before.patched(patch)
    for what in ROOM:
        for was, now in zip(_fills(before, what), _fills(after, what), strict=True):
            if now.used > max(now.most, was.used):
                raise no_room(now)


def require_room_for_note(state: State, note: Note) -> None:
    for fill in _note_fills(state, note.character):
        if fill.used >= fill.most and not (fill.in_play and _is_put_away(state, note)):
            raise no_room(fill)


def no_room(fill: Fill) -> Refusal:
    problem = f"there is room for {fill.most} {fill.what} {'in play' if fill.in_play else 'in all'}"
    cause = "play_full" if fill.in_play else "table_full"
    return Refusal("too_many", problem, cause=cause, character=fill.character)


def fills(state: State) -> Iterator[Fill]:
    for what in ROOM:
        yield from _fills(state, what)
    for what, most in MOST.items():
        yield Fill(what, len(getattr(state, what)), most)
    for author in dict.fromkeys(note.character for note in state.notes.values()):
        if author in state.characters and not state.characters[author].put_away:
            yield from _note_fills(state, author)


def _brings_any(before: State, patch: Patch) -> bool:
    for what, is_in_play in _IN_PLAY.items():
        for key, new in getattr(patch, what).items():
            old = getattr(before, what).get(key)
            if new and (old is None or (is_in_play(before, new) and not is_in_play(before, old))):
                return True
    return False


def _fills(state: State, what: Counted) -> tuple[Fill, Fill]:
    objects, is_in_play, room = getattr(state, what), _IN_PLAY[what], ROOM[what]
    in_play = sum(is_in_play(state, each) for each in objects.values())
    return Fill(what, in_play, room.in_play, in_play=True), Fill(what, len(objects), room.in_all)


def _note_fills(state: State, author: str) -> tuple[Fill, Fill]:
    away = Counter(_is_put_away(state, note) for note in state.notes.values() if note.character == author)
    in_play = Fill("notes", away[False], NOTES.in_play, in_play=True, character=author)
    return in_play, Fill("notes", away.total(), NOTES.in_all, character=author)


def _is_put_away(state: State, note: Note) -> bool:
    """By what its author sees of its subject, so that a refusal tells them nothing."""
    if clue := state.clues.get(note.clue or ""):
        return clue.put_away and (clue.shared or note.character in clue.found_by)
    person, character = state.people.get(note.person or ""), state.characters.get(note.person or "")
    return bool(person and (character if character and not character.hidden else person).archived)
