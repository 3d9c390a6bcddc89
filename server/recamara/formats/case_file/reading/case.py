"""A case file's text, as what it says. What is not understood is kept as the GM's notes."""

import re
from itertools import count

from msgspec import UNSET, Struct
from msgspec.structs import replace

from recamara.formats.case_file.reading.asides import part_line, part_quoted
from recamara.formats.case_file.reading.casting import COPIES, Cast
from recamara.formats.case_file.reading.context import Context, is_terse
from recamara.formats.case_file.reading.labels import split_label
from recamara.formats.case_file.reading.lines import Line, unescaped
from recamara.formats.case_file.reading.outline import Outline, Section
from recamara.formats.case_file.reading.person import PersonReader
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.asides import with_asides
from recamara.rules.model.capacity import ROOM
from recamara.rules.model.casebook import Prose
from recamara.rules.sheets.reading import stored_trait
from recamara.rules.text.names import fold
from recamara_protocol import base
from recamara_protocol.sheets import SheetChanges

MAX_COPIES = 50
MAX_TALENTS = 200

_LONGEST_NAME = max_length(base.Name)


class FilePerson(Struct, frozen=True):
    """One character, whose `sheet` has only what the file gives. If `in_doubt`, it was meant to give more."""

    name: str
    sheet: SheetChanges
    playable: bool
    in_doubt: bool
    heading: str
    """Its key in the outline."""


class FileClue(Struct, frozen=True):
    title: str
    place: str
    body: Prose
    notes: Prose
    talents: list[str]
    skill: str | None
    known_by: list[int]
    """By their position among the file's people, as a place's are."""
    heading: str


class FilePlace(Struct, frozen=True):
    title: str
    notes: Prose
    people: list[int]
    heading: str | None


class CaseFile(Struct, frozen=True):
    title: str
    notes: Prose = Prose()
    people: list[FilePerson] = []
    places: list[FilePlace] = []
    clues: list[FileClue] = []


def read_case(outline: Outline, context: Context) -> CaseFile:
    places = list(outline.places.values())
    clues = [(place.title, clue) for place in (Section(under=outline.case.under), *places) for clue in place.under]
    cast = [(each, True) for each in outline.investigators] + [(each, False) for each in outline.people]
    counted = (
        (places, ROOM["places"].in_play),
        ([clue for _, clue in clues], ROOM["clues"].in_play),
        (
            [each for each, _ in cast for _ in range(min(_copies(each.heading)[1], MAX_COPIES))],
            ROOM["characters"].in_play,
        ),
    )
    for sections, most in counted:
        if len(sections) > most:
            context.problems.add(sections[most].line, "too_many", str(most))
            return CaseFile(outline.case.title)
    people = [person for section, playable in cast for person in _people(section, context, playable=playable)]
    named = Cast([(person.name, person.sheet.alias or None, person.heading) for person in people], context.problems)
    notes, *more = _pages(outline.case.lines, context)
    written = [
        *_continued("", more, outline),
        *(each for place in places for each in _place(place, named, context, outline)),
    ]
    return CaseFile(
        _title(outline.case, _LONGEST_NAME, context),
        notes,
        people,
        written,
        [_clue(section, place, named, context) for place, section in clues],
    )


def clue_label(line: Line, context: Context) -> tuple[str, str] | None:
    """Which of a clue's two labels a line has, and its value. "Check the drawer" has neither."""
    labelled = split_label(line.bare, ("talents", "check"))
    if labelled is None:
        return None
    label, value, has_colon = labelled
    if label == "check" and context.knows_trait(trait := re.sub(r"^(?:de|of|for) ", "", value, flags=re.IGNORECASE)):
        return label, trait
    if not has_colon and label == "check" and 0 < len(value.split()) <= 2:
        context.problems.add(line.number, "unreadable_figures", line.text)
    return (label, value) if has_colon or (label == "talents" and is_terse(value)) else None


def _place(section: Section, cast: Cast, context: Context, outline: Outline) -> list[FilePlace]:
    people, lines = cast.read(section, "present")
    title = _name(section, max_length(base.Line), context)
    notes, *more = _pages(lines, context)
    return [FilePlace(title, notes, people, section.key), *_continued(title, more, outline)]


def _pages(lines: list[Line], context: Context) -> list[Prose]:
    """Notes, halved between two paragraphs until each part is no more than a text may be."""
    if context.problems.blocking:
        return [Prose()]
    text, written = _text(lines, context), [line for line in lines if line.text]
    trial = context.for_a_trial() if len(written) > 1 else context
    notes = trial.notes(text, lines)
    if trial is context or not trial.problems:
        return [notes]
    lines = lines[lines.index(written[0]) : lines.index(written[-1]) + 1]
    middle = len(lines) // 2
    gaps = (index for index in range(middle // 2 + 1, middle + middle // 2) if not lines[index].text)
    cut = min(gaps, key=lambda index: abs(index - middle), default=middle)
    context.problems.add(lines[cut].number, "continued")
    return _pages(lines[:cut], context) + _pages(lines[cut:], context)


def _continued(title: str, pages: list[Prose], outline: Outline) -> list[FilePlace]:
    """The case's own title is in none, since players read that of a place."""
    titles = (f"{title[:_LONGEST_NAME]} ({number})".strip() for number in count(2))
    free = (each for each in titles if fold(each) not in outline.places)
    return [FilePlace(each, notes, [], None) for notes, each in zip(pages, free, strict=False)]


def _clue(section: Section, place: str, cast: Cast, context: Context) -> FileClue:
    lines = [context.pictures.for_players(line) if line.quoted else line for line in section.lines]
    text, asides = part_quoted(lines, context.problems)
    notes: list[Line] = []
    talents: list[str] = []
    skill = None
    known_by, others = cast.read(section, "known_by")
    for line in others:
        label, value = clue_label(line, context) or (None, "")
        if label == "talents" or (label and skill is None):
            shown, beside = part_line(Line(line.number, value))
            value, asides = shown.text, asides + beside
        if label == "talents":
            talents += context.talents(value, line)
        elif label == "check" and skill is None:
            skill = _skill(unescaped(value), line, context)
        elif not line.quoted:
            notes.append(line)
            if label:
                context.problems.add(line.number, "repeated_figure", line.text)
    if len(talents) > MAX_TALENTS:
        context.problems.add(section.line, "too_many", str(MAX_TALENTS))
    if any(len(name) > _LONGEST_NAME for name in (*talents, skill or "")):
        context.problems.add(section.line, "too_long", section.title)
    body = context.prose(text, lines, max_length(base.Text))
    if not any(line.quoted and line.quoted.text.strip() for line in lines):
        context.problems.add(section.line, "no_quoted_text" if section.title else "no_name", section.title)
    title = _title(section, _LONGEST_NAME, context)
    gm_notes = context.notes(with_asides(_text(notes, context), asides), lines)
    return FileClue(title, place, body, gm_notes, list(dict.fromkeys(talents)), skill, known_by, section.key)


def _skill(typed: str, line: Line, context: Context) -> str | None:
    if not typed:
        return None
    context.check_trait(typed, line)
    book = context.book
    return stored_trait(typed, book, book.skills | book.attributes)


def _people(section: Section, context: Context, *, playable: bool) -> list[FilePerson]:
    heading, copies = _copies(section.heading)
    if copies > MAX_COPIES:
        context.problems.add(section.line, "too_many", str(MAX_COPIES))
        return []
    name = _name(Section(section.line, heading), _LONGEST_NAME - (len(" 50") if copies > 1 else 0), context)
    reader = PersonReader(context)
    sheet = with_hit_points(reader.read(section.lines, section.line, playable=playable), context)
    if sheet.max_hp is UNSET:
        context.problems.add(section.line, "no_hit_points", name)
    person = FilePerson(name, sheet, playable, reader.in_doubt, section.key)
    if copies == 1:
        return [person]
    return [replace(person, name=f"{name} {n}", sheet=_numbered(sheet, n)) for n in range(1, copies + 1)]


def _numbered(sheet: SheetChanges, number: int) -> SheetChanges:
    """Players tell copies apart by their aliases."""
    return replace(sheet, alias=f"{sheet.alias[: _LONGEST_NAME - 3]} {number}") if sheet.alias else sheet


def with_hit_points(sheet: SheetChanges, context: Context) -> SheetChanges:
    """Where a game has a usual figure, that stands in for one that is not given."""
    rule, attributes = context.book.hit_points, sheet.attributes or {}
    if sheet.max_hp is UNSET and rule and (name := context.book.every_trait.find(rule.attribute, attributes)):
        return replace(sheet, max_hp=max(1, attributes[name] * rule.times[0]))
    return sheet


def _copies(heading: str) -> tuple[str, int]:
    found = COPIES.search(heading)
    return (heading[: found.start()], int(found[1])) if found and int(found[1]) else (heading, 1)


def _text(notes: list[Line], context: Context) -> str:
    return context.text(line.as_note for line in notes)


def _name(section: Section, longest: int, context: Context) -> str:
    if not fold(section.title):
        context.problems.add(section.line, "no_name")
    return _title(section, longest, context)


def _title(section: Section, longest: int, context: Context) -> str:
    if len(section.title) > longest:
        context.problems.add(section.line, "too_long", section.title)
    return section.title[:longest]
