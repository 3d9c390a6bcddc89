"""A case file's text, as what it says. What is not understood is kept as the GM's notes."""

import re

from msgspec import UNSET, Struct
from msgspec.structs import replace

from recamara.formats.case_file.reading.asides import part_line, part_quoted
from recamara.formats.case_file.reading.casting import COPIES, Cast
from recamara.formats.case_file.reading.context import Context, is_terse
from recamara.formats.case_file.reading.labels import split_label
from recamara.formats.case_file.reading.lines import Line, Problems, split_lines, unescaped
from recamara.formats.case_file.reading.outline import Outline, Section, read_outline
from recamara.formats.case_file.reading.person import PersonReader
from recamara.formats.figures.values import max_length
from recamara.rules.casebook.asides import with_asides
from recamara.rules.casebook.lookup import MOST
from recamara.rules.model import casebook
from recamara.rules.model.casebook import Clue, Prose
from recamara.rules.sheets.reading import stored_trait
from recamara.rules.sheets.saving import MAX_CHARACTERS
from recamara.rules.text.names import fold
from recamara_protocol import base
from recamara_protocol.sheets import SheetChanges

MAX_COPIES = 50
MAX_TALENTS = 200

UNDECODED = "\ufffd"
"""What a browser puts for each byte of a file that is not UTF-8."""
UNDECODED_ON_PURPOSE = "&#xFFFD;"
"""How an export writes that character, where someone has pasted it into the casebook."""
_LONGEST_NAME = max_length(base.Name)


class FilePerson(Struct, frozen=True):
    """One character, whose `sheet` has only what the file gives. If `in_doubt`, it was meant to give more."""

    name: str
    sheet: SheetChanges
    playable: bool
    in_doubt: bool


class FileClue(Struct, frozen=True):
    title: str
    place: str
    body: Prose
    notes: Prose
    talents: list[str]
    skill: str | None
    known_by: list[int]
    """By their position among the file's people, as a place's are."""


class FilePlace(Struct, frozen=True):
    title: str
    notes: Prose
    people: list[int]


class CaseFile(Struct, frozen=True):
    title: str
    notes: Prose = Prose()
    people: list[FilePerson] = []
    places: list[FilePlace] = []
    clues: list[FileClue] = []


def outline_of(text: str, problems: Problems) -> Outline:
    if UNDECODED in text:
        problems.add(next(line.number for line in split_lines(text) if UNDECODED in line.text), "not_text")
        return Outline()
    outline = read_outline(split_lines(text.replace(UNDECODED_ON_PURPOSE, UNDECODED)), problems)
    if not fold(outline.case.title):
        problems.add(outline.case.line, "no_title")
    return outline


def read_case(outline: Outline, context: Context) -> CaseFile:
    places = list(outline.places.values())
    clues = [(place.title, clue) for place in (Section(under=outline.case.under), *places) for clue in place.under]
    cast = [(each, True) for each in outline.investigators.under] + [(each, False) for each in outline.people.under]
    counted = (
        (places, MOST[casebook.Place]),
        ([clue for _, clue in clues], MOST[Clue]),
        ([each for each, _ in cast for _ in range(min(_copies(each.heading)[1], MAX_COPIES))], MAX_CHARACTERS),
    )
    for sections, most in counted:
        if len(sections) > most:
            context.problems.add(sections[most].line, "too_many", str(most))
            return CaseFile(outline.case.title)
    people = [person for section, playable in cast for person in _people(section, context, playable=playable)]
    named = Cast([(person.name, person.sheet.alias or None) for person in people], context.problems)
    return CaseFile(
        _title(outline.case, _LONGEST_NAME, context),
        _notes(outline.case.lines, context),
        people,
        [_place(section, named, context) for section in places],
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


def _place(section: Section, cast: Cast, context: Context) -> FilePlace:
    people, notes = cast.read(section.lines, "present")
    return FilePlace(_name(section, max_length(base.Line), context), _notes(notes, context), people)


def _clue(section: Section, place: str, cast: Cast, context: Context) -> FileClue:
    lines = [context.pictures.for_players(line) if line.quoted else line for line in section.lines]
    text, asides = part_quoted(lines, context.problems)
    notes: list[Line] = []
    talents: list[str] = []
    skill = None
    known_by, others = cast.read(section.lines, "known_by")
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
    return FileClue(title, place, body, gm_notes, list(dict.fromkeys(talents)), skill, known_by)


def _skill(typed: str, line: Line, context: Context) -> str | None:
    if not typed:
        return None
    context.check_trait(typed, line)
    book = context.book
    return stored_trait(typed, book, book.skills | book.attributes)


def _people(section: Section, context: Context, *, playable: bool) -> list[FilePerson]:
    heading, count = _copies(section.heading)
    if count > MAX_COPIES:
        context.problems.add(section.line, "too_many", str(MAX_COPIES))
        return []
    name = _name(Section(section.line, heading), _LONGEST_NAME - (len(" 50") if count > 1 else 0), context)
    reader = PersonReader(context)
    sheet = with_hit_points(reader.read(section.lines, section.line, playable=playable), context)
    if sheet.max_hp is UNSET:
        context.problems.add(section.line, "no_hit_points", name)
    if count == 1:
        return [FilePerson(name, sheet, playable, reader.in_doubt)]
    return [FilePerson(f"{name} {n}", _numbered(sheet, n), playable, reader.in_doubt) for n in range(1, count + 1)]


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


def _notes(lines: list[Line], context: Context) -> Prose:
    return context.notes(_text(lines, context), lines)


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
