"""Bringing a case file to the table, as a new case or over one that is there."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from recamara.formats.case_file.merging.clues import import_clues, recognise_clues
from recamara.formats.case_file.merging.intake import Intake
from recamara.formats.case_file.merging.leftovers import take_away
from recamara.formats.case_file.merging.people import import_people
from recamara.formats.case_file.merging.places import import_places
from recamara.formats.case_file.merging.texts import merged_prose, merged_title
from recamara.formats.case_file.reading.case import CaseFile, read_case
from recamara.formats.case_file.reading.context import Context
from recamara.formats.case_file.reading.documents import Documents
from recamara.formats.case_file.reading.doubts import name_doubts
from recamara.formats.case_file.reading.kinds import Said, decide
from recamara.formats.case_file.reading.lines import Problems, unescaped
from recamara.formats.case_file.reading.outline import case_title, gather, titled_by
from recamara.formats.case_file.writing import picture_names
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.lookup import new_id, titled
from recamara.rules.engine.book import Book
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.casebook import Case, Given
from recamara.rules.model.state import State
from recamara.rules.text.names import fold
from recamara_protocol.cases import Title
from recamara_protocol.commands import ImportCase
from recamara_protocol.errors import invalid
from recamara_protocol.events import CaseImported, FieldChange
from recamara_protocol.pictures import picture_ids
from recamara_protocol.queries import PreviewCase


class Arrival(Struct, frozen=True):
    """A file as read for one table, and the case there that it is `over`.

    `outline` is all that the GM has said of its headings, and `came_as` its title before that.
    """

    file: CaseFile
    over: Case | None
    context: Context
    documents: Documents
    outline: Said
    came_as: str


class Imported(Struct, frozen=True):
    """The ids that the file's headings came to, in its order, and by id its changes to what players already have."""

    case: str
    people: list[str]
    places: list[str]
    clues: list[str]
    told: dict[str, list[FieldChange]]


def import_case(resolution: Resolution, command: ImportCase) -> None:
    arrival = read_for(resolution.before, resolution.game.book, command, command.pictures)
    if problem := arrival.context.problems.blocking:
        what = problem.kind.replace("_", " ")
        raise invalid("text", "bad_case_file", f"line {problem.line}: {what}", str(problem.line))
    take_in(resolution, arrival, command)


def read_for(state: State, book: Book, request: ImportCase | PreviewCase, pictures: Mapping[str, str]) -> Arrival:
    def case_for(title: str) -> Case | None:
        return state.cases.get(request.case) if request.case else _case_titled(state, title)

    problems = Problems()
    documents = Documents(request.text, request.texts, problems, html=request.html)
    came_as = unescaped(case_title(documents.main or documents.root))[: max_length(Title)]
    over = case_for(came_as)
    if over is None:
        decide(documents, {}, request.outline)
        over = case_for(unescaped(case_title(titled_by(documents))))
    said = decide(documents, over.outline if over else {}, request.outline)
    outline = gather(documents, problems)
    context = Context(book, state, problems, pictures, _pictures_kept(state, over) if over else {})
    if not problems.blocking:
        name_doubts(documents.root, problems)
    if over and documents.is_export:
        came_as = over.came_as
    return Arrival(read_case(outline, context), over, context, documents, said, came_as)


def _pictures_kept(state: State, case: Case) -> dict[str, str]:
    """Ids by file name. A picture of which the case has nothing left but the name may have been removed."""
    shown = picture_names(state, case)
    parts = [*map(state.places.get, case.places), *map(state.clue_pages.get, case.clues)]
    held = {*shown, *picture_ids(msgspec.json.encode([replace(case, picture_names={}), parts]).decode())}
    named = {name: picture for name, picture in case.picture_names.items() if picture in held}
    return {name: picture for picture, name in shown.items()} | named


def take_in(resolution: Resolution, arrival: Arrival, request: ImportCase | PreviewCase) -> Imported:
    file, pictures = arrival.file, arrival.context.pictures
    old = arrival.over or Case(request.case or new_id(resolution, Case), "")
    intake = Intake(resolution, old, request.tell, request.same_as)

    title, moved = merged_title(old.given, old.title, file.title)
    base = intake.base_for(old.id, old.given.notes if old.given else None, old.notes.markdown, file.notes.markdown)
    notes = merged_prose(base, old.notes, file.notes, moved, title)
    given, names = Given(file.title, file.notes.markdown), pictures.portraits | pictures.handouts
    case = replace(old, title=title, notes=notes, given=given, picture_names=names)
    resolution.put(replace(case, outline=dict(arrival.outline), came_as=arrival.came_as if arrival.outline else ""))
    resolution.tell(CaseImported(old.id, title, arrival.over is None, len(file.people), len(file.clues)))

    people = import_people(intake, file.people)
    known_clues = recognise_clues(intake, file.clues)
    intake.require_choices_used()
    places = import_places(intake, file, known_clues, people)
    place_ids = {place.title: place_id for place, place_id in zip(file.places, places, strict=True)}
    clues = import_clues(intake, file.clues, known_clues, place_ids, people)
    take_away(intake, people, places, clues)
    return Imported(old.id, people, places, clues, intake.told)


def _case_titled(state: State, title: str) -> Case | None:
    """One that was renamed in the casebook still answers to its file's title."""
    cases = state.cases.values()
    by_file = (case for case in cases if case.given and fold(case.given.title) == fold(title))
    by_document = (case for case in cases if case.came_as and fold(case.came_as) == fold(title))
    return titled(title, cases) or next(by_file, None) or next(by_document, None)
