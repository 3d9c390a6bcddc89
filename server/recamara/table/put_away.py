"""What is put away for a viewer, and so is in their archive and not in their state.

It goes only by what that viewer sees, or leaving the state would tell them something. Years of objects go through
these functions at every welcome, so each takes many ids at once, and builds no view.
"""

from collections.abc import Callable, Collection

from recamara.rules.model.state import State
from recamara.table.audience import Viewer


def _characters(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    """A player's character stays, since notes and clues name them. So does anyone who is in the middle of something."""
    gm, cast = viewer.role == "gm", filter(None, map(state.characters.get, keys))
    away = {each.id for each in cast if (each.put_away if gm else each.archived) and not each.owners}
    return away - _busy(state, viewer) if away else away


def _busy(state: State, viewer: Viewer) -> set[str]:
    busy = set(state.encounter.order if state.encounter else ())
    for contest in state.contests.values():
        if all(viewer.sees(state.characters[side]) for side in contest.sides):
            busy.update(contest.sides)
    if viewer.role == "gm":
        busy.update(prompt.character for prompt in state.prompts.values())
    return busy


def _people(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    """The GM keeps how the table last saw someone whom they have brought back for another case."""
    gm, away = viewer.role == "gm", set()
    for person in filter(None, map(state.people.get, keys)):
        character = state.characters.get(person.id)
        seen = character if character and not character.hidden else person
        if seen.archived and not (gm and character and not character.put_away):
            away.add(person.id)
    return away


def _clues(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    return {clue.id for clue in filter(None, map(state.clues.get, keys)) if clue.put_away}


def _cases(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    return {case.id for case in filter(None, map(state.cases.get, keys)) if case.closed}


def _places(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    return {place.id for place in filter(None, map(state.places.get, keys)) if state.cases[place.case].closed}


def _notes(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    """A note goes with its subject. One on a clue that the viewer no longer has is loose, and stays."""
    notes = list(filter(None, map(state.notes.get, keys)))
    clues = _clues(state, viewer, {note.clue for note in notes if note.clue})
    held = {key for key in clues if viewer.holds(state, state.clues[key])}
    people = _people(state, viewer, {note.person for note in notes if note.person})
    return {note.id for note in notes if note.clue in held or note.person in people}


def current_board(state: State) -> int:
    return max(map(int, state.boards), default=1)


def _pins(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    current = current_board(state)
    return {card.id for card in filter(None, map(state.pins.get, keys)) if card.board != current}


def _strings(state: State, viewer: Viewer, keys: Collection[str]) -> set[str]:
    current, pins = current_board(state), state.pins
    return {each.id for each in filter(None, map(state.strings.get, keys)) if pins[each.ends[0]].board != current}


PUT_AWAY: dict[str, Callable[[State, Viewer, Collection[str]], set[str]]] = {
    "characters": _characters,
    "people": _people,
    "clues": _clues,
    "clue_pages": _clues,
    "cases": _cases,
    "places": _places,
    "notes": _notes,
    "pins": _pins,
    "strings": _strings,
}
"""Which of some ids are put away, by collection. Whether the viewer may see them at all is for the views to say."""
