"""The players' notes, as each viewer sees them."""

from recamara.rules.model.notes import Note
from recamara.rules.model.state import State
from recamara.table.audience import Viewer
from recamara.table.casebook_views import holds
from recamara_protocol.notes import NoteView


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
