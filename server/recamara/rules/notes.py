"""The notes that players keep on their clues and on the people that they have met."""

from recamara.rules.cases.lookup import unknown_clue
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.notes import Note
from recamara.rules.model.state import Clue
from recamara_protocol.commands import WriteNote
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import NoteWritten

MAX_NOTES = 300
"""For each character, so that running out says nothing about anyone else's."""


def write_note(resolution: Resolution, command: WriteNote) -> None:
    author, text = resolution.character(command.character).id, command.text.strip()
    _require_subject(resolution, command)
    theirs = [note for note in resolution.all(Note) if note.character == author]
    kept = next((note for note in theirs if (note.clue, note.person) == (command.clue, command.person)), None)
    if text:
        if kept is None and len(theirs) >= MAX_NOTES:
            raise Refusal("too_many", f"a character keeps {MAX_NOTES} notes", character=author)
        note_id = kept.id if kept else resolution.dice.random_id("note")
        resolution.put(Note(note_id, author, text, command.clue, command.person, command.shared))
    elif kept:
        resolution.remove(Note, kept.id)
    else:
        raise invalid("text", "blank", "it is empty")
    resolution.tell(NoteWritten(author, erased=not text))


def forget_clue(resolution: Resolution, clue_id: str) -> None:
    for note in resolution.before.notes.values():
        if note.clue == clue_id:
            resolution.remove(Note, note.id)


def forget_character(resolution: Resolution, character_id: str) -> None:
    for note in resolution.before.notes.values():
        if character_id in (note.character, note.person):
            resolution.remove(Note, note.id)


def _require_subject(resolution: Resolution, command: WriteNote) -> None:
    if command.clue is not None and command.person is None:
        clue = resolution.get(Clue, command.clue)
        if clue is None or not (clue.shared or command.character in clue.found_by):
            raise unknown_clue(command.clue)
    elif command.person is not None and command.clue is None:
        resolution.character(command.person)
    else:
        raise invalid("clue", "conflict", "a note is about either a clue or a person")
