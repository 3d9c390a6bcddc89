"""Bringing a case file to the table, as a new case or over one that is there, which keeps what play has done to it.

What the file no longer has is taken away, unless players know of it or it was written in the casebook.
"""

from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from recamara.rules.case_file.import_people import import_people
from recamara.rules.case_file.matching import paired
from recamara.rules.case_file.reading.case import CaseFile, outline_of, read_case
from recamara.rules.case_file.reading.context import Context
from recamara.rules.case_file.reading.lines import Problems
from recamara.rules.case_file.writing import picture_names
from recamara.rules.cases.clues import remove_clue
from recamara.rules.cases.lookup import clues_of, find_case, find_place, new_id, places_of, require_room, titled
from recamara.rules.cases.prose import plain_text
from recamara.rules.engine.book import Book
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.cases import Case, CluePage, Place
from recamara.rules.model.state import Clue, State
from recamara.rules.names import fold
from recamara_protocol.commands import ImportCase
from recamara_protocol.errors import invalid
from recamara_protocol.events import CaseImported


class Arrival(Struct, frozen=True):
    """A file as read for one table, and the case there that it is `over`."""

    file: CaseFile
    over: Case | None
    context: Context


class Imported(Struct, frozen=True):
    """The ids that the file's headings came to, in its order."""

    case: str
    people: list[str]
    places: list[str]
    clues: list[str]


def import_case(resolution: Resolution, command: ImportCase) -> None:
    arrival = read_for(resolution.before, resolution.game.book, command.text, command.pictures, command.case)
    if problem := arrival.context.problems.blocking:
        what = problem.kind.replace("_", " ")
        raise invalid("text", "bad_case_file", f"line {problem.line}: {what}", str(problem.line))
    take_in(resolution, arrival, command.case)


def read_for(state: State, book: Book, text: str, pictures: Mapping[str, str], case_id: str | None) -> Arrival:
    problems = Problems()
    outline = outline_of(text, problems)
    over = state.cases.get(case_id) if case_id else titled(outline.case.title, state.cases.values())
    kept = {name: picture for picture, name in picture_names(state, over).items()} if over else {}
    context = Context(book, state, problems, pictures, kept)
    return Arrival(read_case(outline, context), over, context)


def take_in(resolution: Resolution, arrival: Arrival, case_id: str | None) -> Imported:
    file, pictures = arrival.file, arrival.context.pictures
    old = arrival.over or Case(case_id or new_id(resolution, Case), "")
    names = pictures.portraits | pictures.handouts
    resolution.put(replace(old, title=file.title, notes=file.notes, picture_names=names))
    resolution.tell(CaseImported(old.id, file.title, arrival.over is None, len(file.people), len(file.clues)))
    people = import_people(resolution, old.id, file.people)
    places = _import_places(resolution, old, file)
    clues = _import_clues(resolution, old, file, places)
    _take_away(resolution, old, places, clues)
    for kind in Case, Place, Clue:
        require_room(resolution, kind, 0)
    return Imported(old.id, people, places, clues)


def _import_places(resolution: Resolution, old: Case, file: CaseFile) -> list[str]:
    held = {place.id: place for place in places_of(resolution, old)}
    known = paired(file.places, held, (lambda new: fold(new.title), lambda old: fold(old.title)))
    ids = []
    for place, known_id in zip(file.places, known, strict=True):
        ids.append(known_id or new_id(resolution, Place))
        resolution.put(Place(ids[-1], old.id, place.title, place.notes))
    return ids


def _import_clues(resolution: Resolution, old: Case, file: CaseFile, places: list[str]) -> list[str]:
    """A clue is known by its heading, in the same place if there are two, or else by its text."""
    held = {clue.id: clue for clue in clues_of(resolution, old)}
    place_ids = {place.title: place_id for place, place_id in zip(file.places, places, strict=True)}
    arriving = [
        Clue("", plain_text(clue.body.elements), clue.place, clue.talents, clue.skill, title=clue.title, case=old.id)
        for clue in file.clues
    ]
    known = paired(arriving, held, *((key, key) for key in _CLUE_LIKENESSES))
    ids = []
    for written, clue, known_id in zip(file.clues, arriving, known, strict=True):
        clue = replace(clue, id=known_id or new_id(resolution, Clue), place_id=place_ids.get(clue.place))
        was = held.get(clue.id) or replace(clue, put_away=old.closed)
        resolution.put(replace(clue, found_by=was.found_by, shared=was.shared, put_away=was.put_away))
        resolution.put(CluePage(clue.id, written.body, written.notes))
        ids.append(clue.id)
    return ids


_CLUE_LIKENESSES: list[Callable[[Clue], Hashable]] = [
    lambda clue: (fold(clue.title), fold(clue.place), clue.text),
    lambda clue: clue.title and (fold(clue.title), fold(clue.place)),
    lambda clue: clue.title and (fold(clue.title), clue.text),
    lambda clue: fold(clue.title),
    lambda clue: clue.text,
]


def _take_away(resolution: Resolution, old: Case, places: list[str], clues: list[str]) -> None:
    """Also puts what is left in the file's order, and after it whatever the file does not have."""
    from_file, staying = set(old.from_file), []
    for clue in clues_of(resolution, old):
        if clue.id not in clues:
            if clue.id in from_file and not clue.is_known:
                remove_clue(resolution, clue)
            else:
                staying.append(clue)
    in_use = {clue.place_id for clue in staying}
    other_places = [each for each in old.places if each not in places and (each in in_use or each not in from_file)]
    for place in old.places:
        if place not in places and place not in other_places:
            resolution.remove(Place, place)
    other_clues = [clue.id for clue in staying]
    case = replace(
        find_case(resolution, old.id),
        places=places + other_places,
        clues=clues + other_clues,
        from_file=places + clues + [each for each in other_places + other_clues if each in from_file],
    )
    resolution.put(case)
    for clue in staying:
        if clue.place_id:
            resolution.put(replace(clue, place=find_place(resolution, clue.place_id).title))
