"""What is at hand for a viewer, in their state, and what is put away, in their archive.

It goes only by what that viewer sees, or leaving the state would tell them something. Years of objects may go
through these functions, so each takes many at once, and builds no view.
"""

from collections.abc import Callable, Iterable
from typing import Any

from recamara.rules.model.board import Card, String
from recamara.rules.model.casebook import Case, Clue, Note, Person, Place
from recamara.rules.model.character import Character
from recamara.rules.model.state import State
from recamara.table.audience import Viewer


def at_hand(state: State, viewer: Viewer, name: str, among: Iterable[str] | None = None) -> list[str]:
    """The ids in a collection that are not put away. Whether the viewer may see them at all is for the views to say."""
    name = "clues" if name == "clue_pages" else name
    objects = getattr(state, name)
    return _AT_HAND[name](state, viewer, objects.values() if among is None else filter(None, map(objects.get, among)))


def current_board(state: State) -> int:
    return max(map(int, state.boards), default=1)


def _characters(state: State, viewer: Viewer, cast: Iterable[Character]) -> list[str]:
    """A player's character stays, since notes and clues name them. So does anyone who is in the middle of something."""
    gm = viewer.role == "gm"
    busy = _busy(state, viewer) if state.encounter or state.contests or state.prompts else ()
    return [each.id for each in cast if not (each.put_away if gm else each.archived) or each.owners or each.id in busy]


def _busy(state: State, viewer: Viewer) -> set[str]:
    busy = set(state.encounter.order if state.encounter else ())
    for contest in state.contests.values():
        if all(viewer.sees(state.characters[side]) for side in contest.sides):
            busy.update(contest.sides)
    if viewer.role == "gm":
        busy.update(prompt.character for prompt in state.prompts.values())
    return busy


def _people(state: State, viewer: Viewer, people: Iterable[Person]) -> list[str]:
    """The GM keeps how the table last saw someone whom they have brought back for another case."""
    gm, cast, kept = viewer.role == "gm", state.characters, []
    for person in people:
        character = cast.get(person.id)
        seen = character if character and not character.hidden else person
        if not seen.archived or (gm and character and not character.put_away):
            kept.append(person.id)
    return kept


def _clues(state: State, viewer: Viewer, clues: Iterable[Clue]) -> list[str]:
    return [clue.id for clue in clues if not clue.put_away]


def _cases(state: State, viewer: Viewer, cases: Iterable[Case]) -> list[str]:
    return [case.id for case in cases if not case.closed]


def _places(state: State, viewer: Viewer, places: Iterable[Place]) -> list[str]:
    return [place.id for place in places if not state.cases[place.case].closed]


def _notes(state: State, viewer: Viewer, notes: Iterable[Note]) -> list[str]:
    """A note goes with its subject. One on a clue that the viewer no longer has is loose, and stays."""
    notes, clues, people = list(notes), state.clues, state.people
    met = set(at_hand(state, viewer, "people", [note.person for note in notes if note.person]))

    def is_away(note: Note) -> bool:
        if clue := note.clue and clues.get(note.clue):
            return clue.put_away and viewer.holds(state, clue)
        return note.person in people and note.person not in met

    return [note.id for note in notes if not is_away(note)]


def _on_the_current_board(state: State, viewer: Viewer, pieces: Iterable[Card | String]) -> list[str]:
    current = current_board(state)
    return [each.id for each in pieces if each.board == current]


_AT_HAND: dict[str, Callable[[State, Viewer, Iterable[Any]], list[str]]] = {
    "characters": _characters,
    "people": _people,
    "clues": _clues,
    "cases": _cases,
    "places": _places,
    "notes": _notes,
    "pins": _on_the_current_board,
    "strings": _on_the_current_board,
}
