"""Cases, clues, notes and people as each viewer sees them. Of a case, a player has only the clues that they hold."""

from msgspec import UNSET, UnsetType

from recamara.games import GAMES
from recamara.rules.casebook.meeting import as_seen
from recamara.rules.model.casebook import Note
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara_protocol.cases import CaseView, CluePageView, NoteView, PlaceView
from recamara_protocol.views import ClueView, PersonView


def clue_view(state: State, viewer: Viewer, clue_id: str) -> ClueView | None:
    clue = state.clues.get(clue_id)
    if clue is None or not viewer.holds(state, clue):
        return None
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


def clue_page_view(state: State, viewer: Viewer, clue_id: str) -> CluePageView | None:
    """A player gets none for plain text, or its arrival would tell them that the GM had written a note on the clue."""
    page = state.clue_pages.get(clue_id)
    if page is None or not viewer.holds(state, state.clues[clue_id]):
        return None
    if viewer.role == "gm":
        return CluePageView(page.id, page.body.elements, page.body.markdown, page.notes.markdown, page.notes.elements)
    return CluePageView(page.id, page.body.elements) if page.body.is_formatted else None


def case_view(state: State, viewer: Viewer, case_id: str) -> CaseView | None:
    case = state.cases.get(case_id)
    if case is None or viewer.role != "gm":
        return None
    notes = case.notes
    return CaseView(
        case.id, case.title, case.places, case.clues, case.people, case.closed, notes.markdown, notes.elements
    )


def place_view(state: State, viewer: Viewer, place_id: str) -> PlaceView | None:
    place = state.places.get(place_id)
    if place is None or viewer.role != "gm":
        return None
    notes = place.notes
    return PlaceView(place.id, place.case, place.title, notes.markdown, notes.elements, place.people, place.scene_uuid)


def scene_view(state: State, viewer: Viewer) -> str | UnsetType | None:
    return state.scene if viewer.role == "gm" else UNSET


def note_view(state: State, viewer: Viewer, note_id: str) -> NoteView | None:
    """The GM reads even a private note, as they do all that an owner may. The page tells its author so."""
    note = state.notes.get(note_id)
    if note is None or (author := state.characters.get(note.character)) is None:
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
        return note.clue in state.clues and viewer.holds(state, state.clues[note.clue])
    character = state.characters.get(note.person or "")
    return note.person in state.people or bool(character and character.owners and viewer.sees(character))


def person_view(state: State, viewer: Viewer, person_id: str) -> PersonView | None:
    """Those whom the table has met look the same to everyone."""
    person, character = state.people.get(person_id), state.characters.get(person_id)
    if person is None:
        return None
    if character and not character.hidden:
        person = as_seen(GAMES[state.game], character)
    return PersonView(person.id, person.name, person.portrait, person.condition, person.archived)
