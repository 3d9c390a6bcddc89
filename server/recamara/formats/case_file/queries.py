"""What the GM may ask about case files. A preview imports the file, and keeps nothing."""

import re
from collections.abc import Iterator, Mapping
from itertools import count, dropwhile

from msgspec.structs import replace

from recamara.formats.case_file.importing import Arrival, Imported, read_for, take_in
from recamara.formats.case_file.merging.clues import wording_changes
from recamara.formats.case_file.merging.intake import key_of
from recamara.formats.case_file.merging.leftovers import without_the_dropped
from recamara.formats.case_file.merging.recognising import namesakes, only_remembered
from recamara.formats.case_file.merging.texts import without_picture_ids
from recamara.formats.case_file.reading.case import with_hit_points
from recamara.formats.case_file.reading.casting import COPIES
from recamara.formats.case_file.reading.context import Context, is_terse
from recamara.formats.case_file.reading.headings import heading_of, heading_text
from recamara.formats.case_file.reading.lines import Line, Problems, split_lines, unescaped
from recamara.formats.case_file.reading.person import PersonReader
from recamara.formats.case_file.reading.pictures import named_for_their_kinds
from recamara.formats.case_file.writing import picture_names, write_case
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.clues import page_of
from recamara.rules.dice import Dice
from recamara.rules.engine.game import Game
from recamara.rules.engine.resolution import Resolution
from recamara.rules.model.capacity import require_room
from recamara.rules.model.casebook import Case, CluePage, Place
from recamara.rules.model.state import State
from recamara.rules.sheets.differences import differences
from recamara.rules.sheets.reading import sheet_of
from recamara.rules.text.merging import lines_added
from recamara_protocol import queries as q
from recamara_protocol.base import Name
from recamara_protocol.errors import invalid
from recamara_protocol.events import FieldChange
from recamara_protocol.queries import CasePart, PreviewCase, PreviewCaseResult

MOST_CANDIDATES = 50


def export_case(
    game: Game, state: State, query: q.ExportCase, media_types: Mapping[str, str] | None = None
) -> q.ExportCaseResult:
    if query.case not in state.cases:
        raise invalid("case", "unknown_name", f"there is no case {query.case!r}", query.case)
    case = state.cases[query.case]
    names = named_for_their_kinds(picture_names(state, case), media_types or {})
    case = replace(without_the_dropped(state, case), picture_names={name: each for each, name in names.items()})
    return write_case(game.book, state, case, query.language)


def read_person(game: Game, state: State, text: str) -> q.ReadPersonResult:
    """The name is a heading at the top, or a few words there that are nothing else."""
    context = Context(game.book, state, Problems(), {}, {})
    lines, name = list(dropwhile(lambda line: not line.text, split_lines(text))), ""
    if lines and (heading := heading_of(lines[0])):
        name = heading_text(heading[1])
    elif lines and is_terse(lines[0].bare) and not _says_something(context, lines):
        name = lines[0].bare
    sheet = with_hit_points(PersonReader(context).read(lines[1:] if name else lines, 1, playable=False), context)
    name = unescaped(COPIES.sub("", name))[: max_length(Name)]
    return q.ReadPersonResult(replace(sheet, name=name) if name else sheet, context.problems.listed())


def _says_something(context: Context, lines: list[Line]) -> bool:
    """Whether the first of them does."""
    reader = PersonReader(trial := context.for_a_trial())
    first = next(reader.blocks(lines)).lines
    return len(first) > 1 or reader.takes(first[0]) or bool(trial.problems) or first[0].text.endswith(".")


def preview(game: Game, state: State, query: PreviewCase) -> PreviewCaseResult:
    stand_ins = {name: f"pic-{number:024x}" for number, name in enumerate(query.pictures)}
    arrival = read_for(state, game.book, query, stand_ins)
    pictures, parts = arrival.context.pictures, []
    locate, problems = arrival.documents.locate, []
    for problem in arrival.context.problems.listed():
        line, file = locate(problem.line)
        problems.append(replace(problem, line=line, file=file))
    if not arrival.context.problems.blocking:
        resolution = _trial(game, state)
        imported = take_in(resolution, arrival, query)
        require_room(state, resolution.patch())
        parts = list(_Outcome(resolution, arrival, imported).parts())
        # Someone who is at the table already has their hit points.
        people = zip(arrival.file.people, imported.people, strict=True)
        known = {person.name for person, each in people if each in state.characters}
        problems = [each for each in problems if not (each.kind == "no_hit_points" and each.value in known)]
    handouts = [name for name in pictures.handouts if name in stand_ins]
    portraits = [name for name in pictures.portraits if name in stand_ins and name not in handouts]
    over = arrival.over.id if arrival.over else None
    outline = [
        q.OutlineHeading(
            heading.key, heading.title[: max_length(Name)], heading.kind, depth, *locate(heading.line.number)
        )
        for heading, depth in arrival.documents.root.walk()
    ]
    title = arrival.file.title
    return PreviewCaseResult(over, title, problems, parts, handouts, portraits, _replaced(arrival), outline)


def _replaced(arrival: Arrival) -> dict[str, str]:
    """By the name of each picture that came, the id of the one that the case has from a file of that name."""
    pictures = arrival.context.pictures
    had = {name: pictures.kept_as(name) for name in (*pictures.handouts, *pictures.portraits)}
    return {name: each for name, each in had.items() if each}


def _trial(game: Game, state: State) -> Resolution:
    faces = count()
    return Resolution(state, game, Dice(lambda sides: next(faces) % sides + 1), by_gm=True, force=False, modifiers={})


class _Outcome:
    def __init__(self, resolution: Resolution, arrival: Arrival, imported: Imported) -> None:
        self._before, self._after = resolution.before, resolution.before.patched(resolution.patch())
        self._untouched = _trial(resolution.game, resolution.before)
        self._file, self._imported = arrival.file, imported
        self._old, self._new = arrival.over or Case("", ""), self._after.cases[imported.case]
        names = {picture: name for name, picture in self._new.picture_names.items()}
        self._picture_names = picture_names(self._before, self._old) | names

    def parts(self) -> Iterator[CasePart]:
        file, old, imported = self._file, self._old, self._imported
        if old.id:
            case = self._compared(CasePart("case", self._new.title, "same"), old.id, _notes_changes(old, self._new))
            if case.changes:
                yield replace(case, kept_lines=_typed(file.notes.markdown, self._new.notes.markdown))
        yield from self._people()
        for written, each in zip(file.places, imported.places, strict=True):
            place, was = self._after.places[each], self._before.places.get(each)
            typed, people = _typed(written.notes.markdown, place.notes.markdown), _names(self._after, place.people)
            part = CasePart("place", place.title, "new", kept_lines=typed, people=people, heading=written.heading)
            if was:
                present = _changes(people=self._both(was.people, place.people))
                part = self._compared(part, each, _notes_changes(was, place) + present)
            yield part
        for each in self._dropped(old.places, imported.places):
            yield self._gone(CasePart("place", self._before.places[each].title, "same"), each)
        yield from self._clues()

    def _people(self) -> Iterator[CasePart]:
        cast, old = self._before.characters, self._old
        held, arrived = [*old.investigators, *old.people], set(self._imported.people)
        deleted = only_remembered(self._before)
        of_the_case = [*held, *(each.id for each in deleted.values() if each.case == old.id)]
        unpaired = [each for each in of_the_case if each not in arrived]
        for index, (written, each) in enumerate(zip(self._file.people, self._imported.people, strict=True)):
            person = self._after.characters[each]
            others = [other for other in namesakes(written, cast.values()) if other not in arrived]
            part = replace(
                self._person(self._after, self._new, each),
                key=key_of("person", index),
                heading=written.heading,
                candidates=list(dict.fromkeys(others + unpaired))[:MOST_CANDIDATES],
                kept_lines=_typed(written.sheet.notes or "", person.notes)
                + _typed(written.sheet.gm_notes or "", person.gm_notes),
            )
            if each in cast:
                part = self._compared(part, each, differences(cast[each], person))
                part = part if each in held else replace(part, change="returns")
            elif each in deleted:
                part = replace(part, id=each, change="returns")
            yield part
        for each in self._dropped(held, self._imported.people):
            yield self._gone(self._person(self._before, old, each), each)

    def _clues(self) -> Iterator[CasePart]:
        arrived = set(self._imported.clues)
        unpaired = [each for each in self._old.clues if each not in arrived][:MOST_CANDIDATES]
        for index, (written, each) in enumerate(zip(self._file.clues, self._imported.clues, strict=True)):
            clue, page = self._after.clues[each], self._after.clue_pages[each]
            typed = _typed(written.notes.markdown, page.notes.markdown)
            part = replace(_clue(self._after, each), key=key_of("clue", index), candidates=unpaired, kept_lines=typed)
            part = replace(part, heading=written.heading)
            if was := self._before.clues.get(each):
                old_page = page_of(self._untouched, was)
                # A place's new title is listed once, with the place.
                was = replace(was, place=clue.place) if was.place_id and was.place_id == clue.place_id else was
                details = _changes(
                    talents=(", ".join(was.talents), ", ".join(clue.talents)),
                    skill=(was.skill or "", clue.skill or ""),
                    known_by=self._both(was.known_by, clue.known_by),
                    gm_notes=(old_page.notes.markdown, page.notes.markdown),
                )
                part = self._compared(part, each, wording_changes(was, old_page, clue, page) + details)
            yield part
        for each in self._dropped(self._old.clues, self._imported.clues):
            yield self._gone(_clue(self._before, each), each)

    def _both(self, before: list[str], after: list[str]) -> tuple[str, str]:
        """Two lists of people, by name. If they are the same people, a new name is no change to the list."""
        if before == after:
            return "", ""
        return ", ".join(_names(self._before, before)), ", ".join(_names(self._after, after))

    @staticmethod
    def _person(state: State, case: Case, character_id: str) -> CasePart:
        person = state.characters[character_id]
        sheet = replace(sheet_of(person), gm_notes="", notes="")
        playable = character_id in case.investigators
        return CasePart("investigator" if playable else "person", person.name, "new", sheet, text=person.notes)

    def _compared(self, part: CasePart, subject: str, changes: list[FieldChange]) -> CasePart:
        told = self._imported.told.get(subject, [])
        rest = [change for change in changes if change not in told]
        change = "changed" if changes else "same"
        return replace(part, id=subject, change=change, changes=self._readable(rest), told=self._readable(told))

    def _readable(self, changes: list[FieldChange]) -> list[FieldChange]:
        """With no picture's id in them."""

        def readable(field: str, value: str | None) -> str | None:
            if field in ("portrait", "pictures"):
                return value and re.sub(r"[\w-]+", lambda each: self._picture_names.get(each[0], each[0]), value)
            return value and without_picture_ids(value)

        return [
            replace(each, before=readable(each.field, each.before), after=readable(each.field, each.after))
            for each in changes
        ]

    def _dropped(self, held: list[str], arrived: list[str]) -> list[str]:
        dropped = {*self._old.filed, *self._old.from_file} - set(arrived)
        return [each for each in held if each in dropped]

    def _gone(self, part: CasePart, subject: str) -> CasePart:
        return replace(part, id=subject, change="kept" if subject in self._new.dropped else "removed")


def _clue(state: State, clue_id: str) -> CasePart:
    clue, page = state.clues[clue_id], state.clue_pages.get(clue_id) or CluePage(clue_id)
    pictures, people = len(page.body.pictures), _names(state, clue.known_by)
    return CasePart("clue", clue.title, "new", None, clue.place, clue.text, pictures, clue.talents, clue.skill, people)


def _names(state: State, people: list[str]) -> list[str]:
    return [state.characters[each].name for each in people]


def _notes_changes(before: Case | Place, after: Case | Place) -> list[FieldChange]:
    return _changes(title=(before.title, after.title), gm_notes=(before.notes.markdown, after.notes.markdown))


def _changes(**values: tuple[str, str]) -> list[FieldChange]:
    return [FieldChange(field, None, old or None, new or None) for field, (old, new) in values.items() if old != new]


def _typed(in_file: str, merged: str) -> list[str]:
    return [without_picture_ids(line) for line in lines_added(in_file, merged)]
