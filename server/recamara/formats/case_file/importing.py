"""Bringing a case file to the table, as a new case or over one that is there."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from recamara.formats.case_file.merging.clues import import_clues, recognise_clues
from recamara.formats.case_file.merging.intake import Intake
from recamara.formats.case_file.merging.leftovers import take_away
from recamara.formats.case_file.merging.people import import_people
from recamara.formats.case_file.merging.places import import_places
from recamara.formats.case_file.merging.texts import merged_prose, merged_title
from recamara.formats.case_file.reading.case import CaseFile, outline_of, read_case
from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.lines import Problems
from recamara.formats.case_file.writing import picture_names
from recamara.rules.casebook.lookup import new_id, require_room, titled
from recamara.rules.engine.book import Book
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Clue, Given, Place
from recamara.rules.model.state import State
from recamara.rules.text.names import fold
from recamara_protocol.commands import ImportCase
from recamara_protocol.errors import invalid
from recamara_protocol.events import CaseImported, FieldChange
from recamara_protocol.queries import PreviewCase


class Arrival(Struct, frozen=True):
    """A file as read for one table, and the case there that it is `over`."""

    file: CaseFile
    over: Case | None
    context: Context


class Imported(Struct, frozen=True):
    """The ids that the file's headings came to, in its order, and by id its changes to what players already have."""

    case: str
    people: list[str]
    places: list[str]
    clues: list[str]
    told: dict[str, list[FieldChange]]


def import_case(resolution: Resolution, command: ImportCase) -> None:
    arrival = read_for(resolution.before, resolution.game.book, command.text, command.pictures, command.case)
    if problem := arrival.context.problems.blocking:
        what = problem.kind.replace("_", " ")
        raise invalid("text", "bad_case_file", f"line {problem.line}: {what}", str(problem.line))
    take_in(resolution, arrival, command)


def read_for(state: State, book: Book, text: str, pictures: Mapping[str, str], case_id: str | None) -> Arrival:
    problems = Problems()
    outline = outline_of(text, problems)
    over = state.cases.get(case_id) if case_id else _case_titled(state, outline.case.title)
    kept = {name: picture for picture, name in picture_names(state, over).items()} | over.picture_names if over else {}
    context = Context(book, state, problems, pictures, kept)
    return Arrival(read_case(outline, context), over, context)


def take_in(resolution: Resolution, arrival: Arrival, request: ImportCase | PreviewCase) -> Imported:
    file, pictures = arrival.file, arrival.context.pictures
    old = arrival.over or Case(request.case or new_id(resolution, Case), "")
    intake = Intake(resolution, old, request.tell, request.same_as)

    title, moved = merged_title(old.given, old.title, file.title)
    base = intake.base_for(old.id, old.given.notes if old.given else None, old.notes.markdown, file.notes.markdown)
    notes = merged_prose(base, old.notes, file.notes, moved, title)
    given, names = Given(file.title, file.notes.markdown), pictures.portraits | pictures.handouts
    resolution.put(replace(old, title=title, notes=notes, given=given, picture_names=names))
    resolution.tell(CaseImported(old.id, title, arrival.over is None, len(file.people), len(file.clues)))

    people = import_people(intake, file.people)
    known_clues = recognise_clues(intake, file.clues)
    intake.require_choices_used()
    places = import_places(intake, file, known_clues, people)
    place_ids = {place.title: place_id for place, place_id in zip(file.places, places, strict=True)}
    clues = import_clues(intake, file.clues, known_clues, place_ids, people)
    take_away(intake, people, places, clues)
    for kind in Case, Place, Clue:
        require_room(resolution, kind, 0)
    return Imported(old.id, people, places, clues, intake.told)


def _case_titled(state: State, title: str) -> Case | None:
    """One that was renamed in the casebook still answers to its file's title."""
    cases = state.cases.values()
    by_file = (case for case in cases if case.given and fold(case.given.title) == fold(title))
    return titled(title, cases) or next(by_file, None)
