"""Bringing a file's places to the table."""

from collections import Counter

from msgspec.structs import replace

from recamara.formats.case_file.merging.intake import Intake, Pairs, paired
from recamara.formats.case_file.merging.texts import merged_prose, merged_title
from recamara.formats.case_file.reading.case import CaseFile, FilePlace
from recamara.rules.casebook.lookup import clues_of, find_clue, new_id, places_of
from recamara.rules.model.casebook import Given, Place
from recamara.rules.text.names import fold
from recamara_protocol.events import FieldChange

_SHORTEST_GIST = 60


def import_places(intake: Intake, file: CaseFile, clues: Pairs, people: list[str]) -> list[str]:
    """Returns the id of each. One with a new title is known by its notes, or by where most of its `clues` were."""
    resolution = intake.resolution
    held = {place.id: place for place in places_of(resolution, intake.case)}
    were_in: dict[str, Counter[str | None]] = {place.title: Counter() for place in file.places}
    for index, clue_id in clues.items():
        if clue_id and file.clues[index].place:
            were_in[file.clues[index].place][find_clue(resolution, clue_id).place_id] += 1
    known = paired(
        file.places,
        held,
        (lambda new: fold(new.title), lambda old: fold(old.title)),
        (lambda new: fold(new.title), lambda old: old.given and fold(old.given.title)),
        (lambda new: next((each for each, _ in were_in[new.title].most_common(1)), None), lambda old: old.id),
        (lambda new: new.notes.markdown, lambda old: old.given and old.given.notes),
        (lambda new: _gist(new.notes.markdown), lambda old: old.given and _gist(old.given.notes)),
    )
    ids = []
    for index, written in enumerate(file.places):
        place_id = known.get(index) or new_id(resolution, Place)
        place = held.get(place_id) or Place(place_id, intake.case.id, written.title)
        _import(intake, place, written, [people[each] for each in written.people])
        ids.append(place_id)
    return ids


def _gist(notes: str) -> str:
    """Their longest line, which outlasts most edits. A short one could be any place's."""
    line = max(notes.split("\n"), key=len)
    return line if len(line) >= _SHORTEST_GIST else ""


def _import(intake: Intake, place: Place, written: FilePlace, present: list[str]) -> None:
    resolution, last = intake.resolution, place.given
    given = Given(written.title, written.notes.markdown, present)
    title, moved = merged_title(last, place.title, written.title)
    if title != place.title:
        clues = [clue for clue in clues_of(resolution, intake.case) if clue.place_id == place.id]
        told = [FieldChange("title", None, place.title, title)] if any(clue.is_known for clue in clues) else []
        if intake.may_tell(place.id, told):
            for clue in clues:
                resolution.put(replace(clue, place=title))
        else:
            title, moved, given = place.title, [], replace(given, title=last.title if last else place.title)
    base = intake.base_for(place.id, last.notes if last else None, place.notes.markdown, written.notes.markdown)
    notes = merged_prose(base, place.notes, written.notes, moved, title)
    people = intake.merged_people(place.id, last.people if last else None, place.people, present)
    resolution.put(replace(place, title=title, notes=notes, given=given, people=people))
