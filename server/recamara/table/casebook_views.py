"""Cases, clues, notes and people as each viewer sees them. Of a case, a player has only the clues that they hold."""

from msgspec import UNSET, UnsetType

from recamara.games import GAMES
from recamara.rules.casebook.meeting import as_seen
from recamara.rules.model.casebook import Clue, Note
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara_protocol.cases import CaseView, CluePageView, NoteView, PlaceView
from recamara_protocol.views import ClueView, PersonView


def holds(state: State, viewer: Viewer, clue: Clue) -> bool:
    """A player has the clues that their characters found, and those shared. Of the rest, not even a count."""
    return viewer.role == "gm" or clue.shared or any(viewer.owns(state.characters[each]) for each in clue.found_by)


def clues_view(state: State, viewer: Viewer) -> dict[str, ClueView]:
    return {clue.id: _clue(state, viewer, clue) for clue in state.clues.values() if holds(state, viewer, clue)}


def _clue(state: State, viewer: Viewer, clue: Clue) -> ClueView:
    # Who else has found a clue is known only once it is shared.
    knows_of = viewer.sees if clue.shared else viewer.owns
    finders = [finder for finder in clue.found_by if knows_of(state.characters[finder])]
    if viewer.role != "gm":
        return ClueView(clue.id, clue.place, clue.text, finders, clue.shared, title=clue.title, put_away=clue.put_away)
    return ClueView(
        clue.id,
        clue.place,
        clue.text,
        finders,
        clue.shared,
        clue.talents,
        clue.skill,
        clue.title,
        clue.put_away,
        clue.case,
        clue.place_id,
        clue.known_by,
    )


def clue_pages_view(state: State, viewer: Viewer) -> dict[str, CluePageView]:
    """A player gets none for plain text, or its arrival would tell them that the GM had written a note on the clue."""
    if viewer.role == "gm":
        return {
            page.id: CluePageView(
                page.id, page.body.elements, page.body.markdown, page.notes.markdown, page.notes.elements
            )
            for page in state.clue_pages.values()
        }
    pages = (state.clue_pages.get(clue.id) for clue in state.clues.values() if holds(state, viewer, clue))
    return {page.id: CluePageView(page.id, page.body.elements) for page in pages if page and page.body.is_formatted}


def cases_view(state: State, viewer: Viewer) -> dict[str, CaseView]:
    return {
        case.id: CaseView(
            case.id,
            case.title,
            case.places,
            case.clues,
            case.people,
            case.closed,
            case.notes.markdown,
            case.notes.elements,
        )
        for case in state.cases.values()
        if viewer.role == "gm"
    }


def places_view(state: State, viewer: Viewer) -> dict[str, PlaceView]:
    return {
        place.id: PlaceView(
            place.id,
            place.case,
            place.title,
            place.notes.markdown,
            place.notes.elements,
            place.people,
            place.scene_uuid,
        )
        for place in state.places.values()
        if viewer.role == "gm"
    }


def scene_view(state: State, viewer: Viewer) -> str | UnsetType | None:
    return state.scene if viewer.role == "gm" else UNSET


def notes_view(state: State, viewer: Viewer) -> dict[str, NoteView]:
    return {note.id: view for note in state.notes.values() if (view := _note(state, viewer, note))}


def _note(state: State, viewer: Viewer, note: Note) -> NoteView | None:
    """The GM reads even a private note, as they do all that an owner may. The page tells its author so."""
    author = state.characters.get(note.character)
    if author is None:
        return None
    if not _knows_subject(state, viewer, note):
        return NoteView(note.id, author.id, note.text, shared=note.shared) if viewer.owns(author) else None
    in_the_party = viewer.role == "player" and (author.owners or viewer.sees(author))
    if viewer.owns(author) or (note.shared and in_the_party):
        signed = author.id if viewer.sees(author) else ""
        return NoteView(note.id, signed, note.text, note.clue, note.person, note.shared)
    return None


def _knows_subject(state: State, viewer: Viewer, note: Note) -> bool:
    """A note would otherwise give away that there is such a clue, or such a person."""
    if note.clue is not None:
        return note.clue in state.clues and holds(state, viewer, state.clues[note.clue])
    character = state.characters.get(note.person or "")
    return note.person in state.people or bool(character and character.owners and viewer.sees(character))


def people_view(state: State, viewer: Viewer) -> dict[str, PersonView]:
    """Those whom the table has met look the same to everyone."""
    return {key: view for key in state.people if (view := person_view(state, viewer, key))}


def person_view(state: State, viewer: Viewer, person_id: str) -> PersonView | None:
    person, character = state.people.get(person_id), state.characters.get(person_id)
    if person is None:
        return None
    if character and not character.hidden:
        person = as_seen(GAMES[state.game], character)
    return PersonView(person.id, person.name, person.portrait, person.condition, person.archived)
