"""The notes that players keep on their clues and on the people that they have met.

Only `write_note` writes one. A note outlives its subject and its author's character, and views hide or loosen it.
"""

from msgspec.structs import replace

from recamara.rules.casebook.lookup import unknown_clue
from recamara.rules.casebook.meeting import meet
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.capacity import require_room_for_note
from recamara.rules.model.casebook import Clue, Note, Person
from recamara.rules.model.character import unknown_character
from recamara.rules.text.merging import lines_added, merge_within
from recamara_protocol.cases import MAX_NOTE_LENGTH
from recamara_protocol.commands import Meet, WriteNote
from recamara_protocol.errors import Refusal, invalid
from recamara_protocol.events import NoteWritten


def write_note(resolution: Resolution, command: WriteNote) -> None:
    author = resolution.character(command.character)
    theirs = [note for note in resolution.all(Note) if note.character == author.id]
    kept = _note_meant(resolution, command, theirs)
    if kept and resolution.by_gm and author.owners and not kept.by_gm:
        raise Refusal("forbidden", "only its author may change a player's note", character=author.id)
    text = _merged(command, kept)
    if text:
        note = kept or Note(resolution.dice.random_id("note"), author.id, "", command.clue, command.person)
        if kept is None:
            require_room_for_note(resolution.before, note)
        resolution.put(replace(note, text=text, shared=_shared(command, kept), by_gm=resolution.by_gm))
        _meet_subject(resolution, command.person)
    elif kept:
        resolution.remove(Note, kept.id)
    else:
        raise invalid("text", "blank", "it is empty")
    resolution.tell(NoteWritten(author.id, erased=not text))


def _note_meant(resolution: Resolution, command: WriteNote, theirs: list[Note]) -> Note | None:
    if [command.clue, command.person, command.note].count(None) != 2:
        raise invalid("clue", "conflict", "give one of a clue, a person and a note")
    if command.note is not None:
        kept = next((note for note in theirs if note.id == command.note), None)
        if kept is None:
            raise invalid("note", "unknown_name", "there is no such note", command.note)
        return kept
    if command.clue is not None:
        clue = resolution.get(Clue, command.clue)
        if clue is None or not (clue.shared or command.character in clue.found_by):
            raise unknown_clue(command.clue)
    elif command.person is not None and not resolution.get(Person, command.person):
        stranger = resolution.character(command.person)
        if stranger.hidden and not resolution.by_gm:
            raise unknown_character(command.person)
    return next((note for note in theirs if (note.clue, note.person) == (command.clue, command.person)), None)


def _merged(command: WriteNote, kept: Note | None) -> str:
    text = command.text.strip()
    if kept and command.base is not None:
        return merge_within(MAX_NOTE_LENGTH, "text", command.base.strip(), kept.text, text).strip()
    return text


def _shared(command: WriteNote, kept: Note | None) -> bool:
    """A choice made meanwhile stays, and a merge never shows the party a line that was written in private."""
    if kept is None or command.base_shared is None or kept.shared == command.shared:
        return command.shared
    base = command.base or ""
    if command.shared:
        return not (command.base_shared or lines_added(base, kept.text))
    if command.base_shared:
        return False
    if lines_added(base, command.text):
        raise Refusal("stale", "the note has been shared since this was written in private", cause="note_shared")
    return True


def _meet_subject(resolution: Resolution, person: str | None) -> None:
    """Not one of the party, or the whole table would learn of a private note on them."""
    if person and not resolution.get(Person, person):
        stranger = resolution.character(person)
        if not (stranger.hidden or stranger.owners):
            meet(resolution, Meet([person]))
