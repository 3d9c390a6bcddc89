"""The players' notes, as each viewer sees them."""

from recamara.rules.model.notes import Note
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.views.cases import holds
from recamara_protocol.notes import NoteView


def notes_view(state: State, viewer: Viewer) -> dict[str, NoteView]:
    return {
        note.id: NoteView(note.id, note.character, note.text, note.clue, note.person, note.shared)
        for note in state.notes.values()
        if _may_read(state, viewer, note) and _knows_subject(state, viewer, note)
    }


def _may_read(state: State, viewer: Viewer, note: Note) -> bool:
    """The GM reads even a private note, as they do all that an owner may. The page tells its author so."""
    author = state.characters[note.character]
    return viewer.owns(author) or (note.shared and viewer.role == "player" and viewer.sees(author))


def _knows_subject(state: State, viewer: Viewer, note: Note) -> bool:
    """A note would otherwise give away that there is such a clue, or such a person."""
    if note.clue is not None:
        return holds(state, viewer, state.clues[note.clue])
    return note.person is not None and viewer.sees(state.characters[note.person])
